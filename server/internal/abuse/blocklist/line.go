package blocklist

import (
	"net/netip"
	"slices"
	"strings"
	"unicode"
)

// localdomain ends a machine's own names in a hosts file, as in localhost.localdomain.
const localdomain = ".localdomain"

// meaning is what one line of a list says.
type meaning int

const (
	nothing      meaning = iota // blank, or a comment
	blocks                      // these names
	excepts                     // these names from all blocks
	inapplicable                // a sound rule, but about less than visiting a whole domain
	unreadable
)

// readLine returns what a line says and of which names. It reuses names, which must be empty.
func readLine(line string, names []string) (meaning, []string) {
	// Nearly every line of a large list needs no more than this.
	if name := strings.TrimPrefix(strings.TrimPrefix(line, "0.0.0.0 "), "127.0.0.1 "); isPlainDomain(name) {
		return blocks, append(names, name)
	}
	line = strings.Trim(strings.TrimSpace(line), "\ufeff") // joined files bring their byte order marks along
	if isCosmetic(line) {
		return inapplicable, names
	}
	line = withoutComment(line)
	switch {
	case line == "" || strings.HasPrefix(strings.ToLower(line), "[adblock"):
		return nothing, names
	case strings.HasPrefix(line, "@@"):
		return readAdblock(line[2:], excepts, names)
	case line[0] == '|' || line[0] == '/' || strings.ContainsAny(line, "^$") && !isURL(line):
		return readAdblock(line, blocks, names)
	}
	if gap := strings.IndexAny(line, " \t"); gap > 0 && isAddress(line[:gap]) {
		if rest := strings.TrimSpace(line[gap:]); isSink(line[:gap]) || !isAddress(strings.Fields(rest)[0]) {
			return readHosts(rest, names)
		}
	}
	return readBare(line, names)
}

func isPlainDomain(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	return dot > 0 && isDomain(name) && !isNumber(name[dot+1:]) && !strings.HasSuffix(name, localdomain)
}

// isCosmetic spots an Adblock rule that edits the pages of the domains it starts with: example.com##.banner.
func isCosmetic(line string) bool {
	domains, rest, _ := strings.Cut(line, "#")
	return domains != "" && strings.IndexAny(rest, "#@?$%") == 0 && !strings.ContainsAny(domains, " \t/")
}

func withoutComment(line string) string {
	if strings.HasPrefix(line, "!") || strings.HasPrefix(line, "//") || strings.HasPrefix(line, ";") {
		return ""
	}
	line, _, _ = strings.Cut(line, "#")
	line, _, _ = strings.Cut(line, " !")
	return strings.TrimFunc(line, isSeparator)
}

// readAdblock takes ||domain^ where it holds for a plain visit, and no other pattern.
func readAdblock(rule string, action meaning, names []string) (meaning, []string) {
	pattern, options, _ := strings.Cut(rule, "$")
	pattern, anchored := strings.CutPrefix(pattern, "||")
	// A final dot makes the pattern the start of a name, as in ||ads.
	if !anchored || strings.HasSuffix(pattern, ".") || !holdsForVisits(options) {
		return inapplicable, names
	}
	host := strings.TrimRight(pattern, "^|/")
	name, ok := hostName(strings.TrimPrefix(host, "*."))
	if !ok || host == pattern && !strings.Contains(name, ".") {
		return inapplicable, names
	}
	return action, append(names, name)
}

// holdsForVisits reports whether Adblock options leave a rule in force for every top-level page load.
func holdsForVisits(options string) bool {
	someTypes, documents := false, false
	for option := range strings.SplitSeq(strings.ToLower(options), ",") {
		switch strings.TrimSpace(option) {
		case "", "important":
		case "all", "document", "doc":
			documents = true
		case "popup", "subdocument", "frame", "script", "image", "stylesheet", "media", "xmlhttprequest", "xhr":
			someTypes = true
		default:
			return false
		}
	}
	return documents || !someTypes
}

// readHosts reads what follows the address in a hosts file, leaving out the machine's own names.
func readHosts(hosts string, names []string) (meaning, []string) {
	result := nothing
	for host := range strings.FieldsFuncSeq(hosts, isSeparator) {
		name, ok := entryName(host)
		switch {
		case !ok && result == nothing:
			result = unreadable
		case ok && strings.Contains(name, ".") && !strings.HasSuffix(name, localdomain) && !isAddress(name):
			result, names = blocks, append(names, name)
		}
	}
	return result, names
}

// readBare reads a URL, or one or more domains. A word without a dot is a title or an error message,
// not a whole top-level domain, unless it is written *.word.
func readBare(line string, names []string) (meaning, []string) {
	entries := strings.FieldsFuncSeq(line, isSeparator)
	if isURL(line) {
		entries = strings.FieldsSeq(line) // a URL may hold commas
	}
	names = slices.AppendSeq(names, entries)
	for i, entry := range names {
		name, ok := entryName(entry)
		if !ok || !strings.ContainsAny(name, ".:") && !strings.HasPrefix(strings.TrimPrefix(entry, "*"), ".") {
			return unreadable, nil
		}
		names[i] = name
	}
	return blocks, names
}

func isSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

func isURL(line string) bool { return strings.Contains(line, "://") }

func isAddress(text string) bool {
	if !strings.Contains(text, ":") && !isNumber(text[strings.LastIndexByte(text, '.')+1:]) {
		return false // the usual case, without the cost of an error
	}
	_, err := netip.ParseAddr(text)
	return err == nil
}

func isSink(address string) bool {
	addr, err := netip.ParseAddr(address)
	return err == nil && (addr.IsLoopback() || addr.IsUnspecified())
}
