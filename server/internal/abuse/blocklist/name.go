package blocklist

import (
	"net/netip"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

const maxNameLength = 253

// browserIDNA maps international names as browsers do, so that they equal the hosts of parsed targets.
var browserIDNA = idna.New(idna.MapForLookup(), idna.Transitional(false),
	idna.StrictDomainName(false), idna.CheckHyphens(false))

// entryName returns the name meant by a domain, a wildcard, an address or a pasted URL.
// A path without a scheme is refused: in filter lists that is a pattern for a part of a site.
func entryName(entry string) (string, bool) {
	entry = strings.Trim(entry, `"'`)
	if _, rest, isURL := strings.Cut(entry, "://"); isURL {
		if end := strings.IndexAny(rest, `/\?#`); end >= 0 {
			rest = rest[:end]
		}
		entry = rest[strings.LastIndexByte(rest, '@')+1:]
	}
	entry = strings.TrimPrefix(strings.TrimSuffix(entry, "/"), "*.")
	return hostName(strings.TrimPrefix(withoutPort(entry), "."))
}

func withoutPort(host string) string {
	i := strings.LastIndexByte(host, ':')
	if i > 0 && isNumber(host[i+1:]) && (host[i-1] == ']' || !strings.Contains(host[:i], ":")) {
		return host[:i]
	}
	return host
}

// hostName returns host in the one spelling that a Set holds.
func hostName(host string) (string, bool) {
	if strings.ContainsFunc(host, func(r rune) bool { return r >= utf8.RuneSelf }) {
		var err error
		if host, err = browserIDNA.ToASCII(host); err != nil {
			return "", false
		}
	}
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	if strings.Contains(host, ":") || isNumber(host[strings.LastIndexByte(host, '.')+1:]) {
		addr, err := netip.ParseAddr(strings.Trim(host, "[]"))
		return addr.Unmap().WithZone("").String(), err == nil
	}
	return host, isDomain(host)
}

func isDomain(name string) bool {
	previous := '.'
	for _, r := range name {
		inLabel := 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || r == '-' || r == '_'
		if !inLabel && (r != '.' || previous == '.') {
			return false
		}
		previous = r
	}
	return previous != '.' && len(name) <= maxNameLength
}

func isNumber(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}
