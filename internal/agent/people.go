package agent

import "strings"

// apps open links in a browser of their own, and add their name to its string.
var apps = firstOf(
	when(Threads, " barcelona "),
	when(Instagram, "instagram "),
	when(Facebook, "fban/", "fbav/", "fb_iab/"),
	when(TikTok, "musical_ly", "trill_", "bytedancewebview", "tiktok "),
	when(WeChat, "micromessenger/"),
	when(Line, " line/"),
	when(Snapchat, "snapchat/"),
	when(LinkedIn, "linkedinapp"),
	when(Pinterest, "[pinterest/", "pinterest for "),
	when(X, "twitter for ", "twitterandroid"),
	when(GoogleApp, " gsa/"),
	when(Naver, "naver(inapp"),
	when(KakaoTalk, "kakaotalk ", "kakaotalk/"),
	when(Telegram, "telegram-android/", "telegram-ios/"),
	when(Baidu, "baiduboxapp/"),
	when(Yandex, "yaapp_", "yandexsearch/", "yasearchbrowser/"),
)

// browsers are in order: each one also claims to be those it is built on.
var browsers = firstOf(
	when(Edge, " edg/", " edga/", " edgios/", " edge/"),
	when(SamsungInternet, "samsungbrowser/"),
	when(Opera, " opr/", " opt/", " opx/", " opios/", "opera"),
	when(Yandex, "yabrowser/"),
	when(UCBrowser, "ucbrowser/", "ucweb"),
	when(DuckDuckGo, "duckduckgo/", " ddg/"),
	when(Vivaldi, "vivaldi/"),
	when(Brave, " brave"),
	when(HuaweiBrowser, "huaweibrowser/"),
	when(MiBrowser, "miuibrowser/"),
	when(QQ, "qqbrowser/", " qq/"),
	when(Whale, " whale/"),
	when(Silk, " silk/"),
	when(Electron, " electron/"),
	when(Firefox, "firefox/", "fxios/"),
	when(InternetExplorer, "msie ", "trident/"),
	when(WebView, "; wv)"),
	when(Chrome, "chrome/", "crios/", "chromium/"),
)

// devices are in order: a television also says Android, and Android also says Linux.
var devices = firstOf(
	when(Console, "playstation", "xbox", "nintendo"),
	when(TV, "smarttv", "smart-tv", "hbbtv", " tv ", " tv;", " tv)", "googletv", "appletv", "web0s", "bravia",
		"crkey", "roku", "; aft", "mibox"),
	when(Desktop, "windows nt", " cros "),
	when(Tablet, "ipad", "tablet", "kindle", "; kf", "; sm-t", "; sm-x"),
	when(Mobile, "mobi", "phone", "ipod", "midp", "blackberry", "opera mini", "symbian", "kaios"),
)

func browserOf(ua string) Browser {
	if browser := browsers.match(ua); browser != UnknownBrowser {
		return browser
	}
	if !strings.Contains(ua, "mac os x") || !strings.Contains(ua, "applewebkit/") {
		return UnknownBrowser
	}
	if strings.Contains(ua, "safari/") {
		return Safari
	}
	return WebView
}

func deviceOf(ua string) Device {
	if device := devices.match(ua); device != UnknownDevice {
		return device
	}
	switch android := strings.Contains(ua, "android"); {
	case android && strings.Contains(ua, "safari/"):
		return Tablet // Android's browsers say "Mobile" on a phone, and nothing on a tablet.
	case android:
		return Mobile
	case containsAny(ua, "macintosh", "windows", "x11", "linux"):
		return Desktop
	}
	return UnknownDevice
}
