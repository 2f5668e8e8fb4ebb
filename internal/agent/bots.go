package agent

import (
	"slices"
	"strings"
)

// confessions are words that only a program says of itself, or a page where its owner explains it.
var confessions = anyOf(
	"crawl", "spider", "scrap", "slurp", "externalhit", "http:", "https:",
	"headless", "phantomjs", "selenium", "webdriver", "puppeteer", "playwright", "cypress/", "lighthouse", "jsdom",
)

// trades name what programs visit a page for. They are weaker evidence than confessions,
// since a phone, a carrier or an app can have such a word in its name.
var trades = anyOf(
	// Reading pages for others.
	"preview", "fetcher", "index", "archiv", "feed", "rss", "embed", "proxy", "favicon", "thumb", "screenshot",
	"snapshot", "capture", "render", "extract", "parser", "classifier", "download", "sucker", "httrack", "readab",
	"research", "survey", "agent", "service", "-user", " splash ",
	// Watching and testing sites.
	"check", "monitor", "uptime", "synthetic", "validat", "verif", "audit", "inspect", "analy", "insight", "observ",
	"scan", "probe", "security", "test", "speed", "seo", "optimiz", "devtools", "metrix", "ptst/",
	// Firms whose robots sign a real browser's string with just the firm's name.
	"google", "cloudflare", "pingdom", "catchpoint", "datadog", "newrelic", "dynatrace", "ruxit", "site24x7",
	"onetrust", "hardenize", "hotjar", "silktide", "dareboost", "nessus", "openvas", "nikto", "outbrain",
	// Link previews and HTTP libraries that name a platform, as an app does.
	"whatsapp/", "http", "curl", "wget", "python", "java/", "perl", "ruby", "php", "powershell", "node.js",
)

// lookalikes are names on people's devices that contain a bot's word.
var lookalikes = strings.NewReplacer(
	"cubot", "", "botim", "", "camscanner", "", "googleplay", "", "google pixel", "", "googletv", "",
	"google tv", "", "googlewv", "", "googletoolbar", "", "googleapp", "", "com.google.", "", "google/", "",
	"(google;", "", "; google;", "",
)

// engines are what a browser names after "Mozilla/".
var engines = []string{"webkit", "gecko", "msie", "trident/", "khtml", "browser", "playstation", "nintendo", "amiga", "midp"}

// ownNames mark people's software that does not start with "Mozilla/": old phones, text browsers,
// players and apps. Office follows a clicked link itself and opens only its target in the browser.
var ownNames = anyOf(
	"opera", "browser", "ucweb", "midp", "blackberry", "nokia", "symbian", "docomo", "lynx/", "links (", "elinks/", "w3m/",
	"dillo/", "netsurf/", "amiga", "morphos", "android", "iphone", "ipad", "cfnetwork/", "microsoft office/",
	"outlook", "player", "quicktime/", "itunes/", "vlc/", "roku", "sonos/", "hbbtv/",
)

// contactDomains end the bare host names and mail addresses that bots leave as their contact.
var contactDomains = []string{"com", "net", "org", "info", "io", "ai", "co", "dev", "de", "fr", "ru", "nl", "uk", "eu"}

// isBot judges a lower-case string. One that names a known app is spared the weaker signs,
// because apps list makers, carriers and stores in theirs. An Electron app can be called anything.
func isBot(ua string, knownApp bool) bool {
	ua = lookalikes.Replace(ua)
	if saysBot(ua) || confessions.match(ua) {
		return true
	}
	if knownApp || strings.Contains(ua, " electron/") && !containsAny(ua, "pingdom", "synthetic") {
		return false
	}
	ua = withoutAndroidModel(ua)
	return !shapedLikeBrowser(ua) || trades.match(ua) || namesDomain(ua)
}

// saysBot looks for "bot" or "bots" at the end of a word, which leaves out Botswana and Abbott.
func saysBot(ua string) bool {
	for {
		_, rest, found := strings.Cut(ua, "bot")
		if !found {
			return false
		}
		if rest == "" || !isLetter(rune(rest[0])) || rest[0] == 's' && !strings.HasPrefix(rest, "sw") {
			return true
		}
		ua = rest
	}
}

func shapedLikeBrowser(ua string) bool {
	if !strings.HasPrefix(ua, "mozilla/") {
		// A browser's string behind another name is a program's.
		return ownNames.match(ua) && !strings.Contains(ua, "mozilla/")
	}
	if compatible := strings.Count(ua, "compatible"); compatible > 0 {
		// Only browsers of Internet Explorer's day say so, and once.
		return compatible == 1 && containsAny(ua, "compatible; msie ", "konqueror/", "netfront", "amiga", "haiku", "beos")
	}
	return containsAny(ua, engines...) && !hasForeignWordsInEngine(ua)
}

// hasForeignWordsInEngine spots a name slipped into "(KHTML, like Gecko)", which no current browser alters.
func hasForeignWordsInEngine(ua string) bool {
	_, rest, _ := strings.Cut(ua, "(khtml, like gecko")
	return rest != "" && rest[0] != ')' && !strings.HasPrefix(rest, ", safari")
}

// withoutAndroidModel drops the device's name and build, which can be any words.
func withoutAndroidModel(ua string) string {
	platform, rest, _ := strings.Cut(ua, ")")
	system, model, found := strings.Cut(platform, "android")
	if !found || strings.Contains(model, "compatible") {
		return ua
	}
	return system + "android)" + rest
}

// namesDomain looks for a host name. An app's id, such as com.example.app, runs the other way.
func namesDomain(ua string) bool {
	notInName := func(r rune) bool { return !isLetter(r) && r != '.' && (r < '0' || r > '9') }
	for name := range strings.FieldsFuncSeq(ua, notInName) {
		if dot := strings.LastIndexByte(name, '.'); dot > 0 && slices.Contains(contactDomains, name[dot+1:]) {
			return true
		}
	}
	return false
}

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' }
