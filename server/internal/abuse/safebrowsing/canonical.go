package safebrowsing

import (
	"encoding/hex"
	"fmt"
	"net/netip"
	"path"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

// canonicalURL is a URL as Google spells it before hashing. Scheme, user, port and fragment play no part.
type canonicalURL struct {
	host, path string
	query      string // with its "?"
}

func canonicalize(target string) canonicalURL {
	target = strings.Trim(target, " ")
	for _, space := range []string{"\t", "\r", "\n"} {
		target = strings.ReplaceAll(target, space, "")
	}
	target, _, _ = strings.Cut(target, "#")
	if scheme, rest, found := strings.Cut(target, "://"); found && !strings.ContainsAny(scheme, "/?") {
		target = rest
	}
	// The host is split off before unescaping, as a browser does: an escaped "/" or "@" must not move it.
	authority, rest := cutBefore(target, "/?")
	pathname, query := cutBefore(unescape(rest), "?")
	return canonicalURL{escape(canonicalHost(authority)), escape(canonicalPath(pathname)), escape(query)}
}

func cutBefore(s, delimiters string) (before, rest string) {
	if i := strings.IndexAny(s, delimiters); i >= 0 {
		return s[:i], s[i:]
	}
	return s, ""
}

func canonicalHost(authority string) string {
	host := authority[strings.LastIndexByte(authority, '@')+1:]
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		host = host[:colon]
	}
	host = strings.Join(strings.FieldsFunc(unescape(host), func(r rune) bool { return r == '.' }), ".")

	if addr, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return canonicalAddress(addr)
	}
	// The URL standard knows Punycode, and IPv4 in octal, hex or fewer than four parts.
	if !strings.ContainsAny(host, `/\?#@:`) {
		if parsed, err := whatwg.Parse("http://" + host); err == nil {
			return parsed.Hostname()
		}
	}
	lower := []byte(host) // not strings.ToLower, which replaces bytes that are not UTF-8
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}

// canonicalAddress writes IPv4-mapped and NAT64 addresses as the IPv4 address they carry.
func canonicalAddress(addr netip.Addr) string {
	if bytes := addr.As16(); addr.Is4() || addr.Is4In6() || [12]byte(bytes[:12]) == [12]byte{0, 0x64, 0xff, 0x9b} {
		return netip.AddrFrom4([4]byte(bytes[12:])).String()
	}
	return "[" + addr.String() + "]"
}

func canonicalPath(pathname string) string {
	clean := path.Clean("/" + pathname)
	if _, last := path.Split(pathname); clean != "/" && (last == "" || last == "." || last == "..") {
		return clean + "/"
	}
	return clean
}

// unescape decodes until no escape is left, in one pass: each decoded byte may complete another escape.
func unescape(s string) string {
	out := make([]byte, 0, len(s))
	for i := range len(s) {
		out = append(out, s[i])
		for n := len(out); n >= 3 && out[n-3] == '%'; n = len(out) {
			var decoded [1]byte
			if _, err := hex.Decode(decoded[:], out[n-2:]); err != nil {
				break
			}
			out = append(out[:n-3], decoded[0])
		}
	}
	return string(out)
}

func escape(s string) string {
	out := make([]byte, 0, len(s))
	for _, c := range []byte(s) {
		if c <= ' ' || c >= 0x7f || c == '#' || c == '%' {
			out = fmt.Appendf(out, "%%%02X", c)
		} else {
			out = append(out, c)
		}
	}
	return string(out)
}
