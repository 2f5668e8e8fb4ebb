package safebrowsing

import (
	"crypto/sha256"
	"net/netip"
	"strings"

	"golang.org/x/net/publicsuffix"
)

const (
	maxParentHosts  = 4
	maxPathPrefixes = 4
)

type (
	fullHash [sha256.Size]byte
	prefix   [4]byte
)

func (h fullHash) prefix() prefix { return prefix(h[:4]) }

func hashesOf(target string) []fullHash {
	var hashes []fullHash
	for _, expression := range canonicalize(target).expressions() {
		hashes = append(hashes, sha256.Sum256([]byte(expression)))
	}
	return hashes
}

// expressions returns the ways in which u may be listed: at most 5 hosts times 6 paths.
func (u canonicalURL) expressions() []string {
	var expressions []string
	paths := u.paths()
	for _, host := range u.hosts() {
		for _, path := range paths {
			expressions = append(expressions, host+path)
		}
	}
	return expressions
}

// hosts returns the host itself, and its parents from the registered domain down.
func (u canonicalURL) hosts() []string {
	hosts := []string{u.host}
	if _, err := netip.ParseAddr(strings.Trim(u.host, "[]")); err == nil {
		return hosts
	}
	for i := len(u.host) - len(registrySuffix(u.host)) - 2; i >= 0 && len(hosts) <= maxParentHosts; i-- {
		if u.host[i] == '.' {
			hosts = append(hosts, u.host[i+1:])
		}
	}
	return hosts
}

// registrySuffix is the public suffix without the list's private section, as in Chrome:
// a hosting service's own domain can be listed too.
func registrySuffix(host string) string {
	for {
		suffix, icann := publicsuffix.PublicSuffix(host)
		_, parent, hasParent := strings.Cut(suffix, ".")
		if icann || !hasParent {
			return suffix
		}
		host = parent
	}
}

// paths returns the path with and without its query, and its directories from the root down.
func (u canonicalURL) paths() []string {
	paths := []string{u.path}
	if u.query != "" {
		paths = append(paths, u.path+u.query)
	}
	for i, directories := 0, 0; i < len(u.path)-1 && directories < maxPathPrefixes; i++ {
		if u.path[i] == '/' {
			paths = append(paths, u.path[:i+1])
			directories++
		}
	}
	return paths
}
