package link

import (
	"net/netip"
	"slices"
	"strings"
)

// IsPublicHost tells, from its spelling alone, whether a host is on the public internet. The URL parser has
// already turned every spelling of an address (0x7f.1, 2130706433) into the usual one.
func IsPublicHost(host string) bool {
	if addr, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return isPublicAddr(addr)
	}
	host = strings.Trim(host, ".")
	return strings.Contains(host, ".") && !slices.ContainsFunc(localSuffixes, func(suffix string) bool {
		return strings.HasSuffix(host, suffix) || host == suffix[1:]
	})
}

func isPublicAddr(addr netip.Addr) bool {
	raw := addr.As16()
	switch {
	case addr.Is4(), addr.Is4In6(), nat64.Contains(addr):
		addr = netip.AddrFrom4([4]byte(raw[12:]))
	case sixToFour.Contains(addr):
		addr = netip.AddrFrom4([4]byte(raw[2:6]))
	case !globalUnicast.Contains(addr):
		return false
	}
	return !slices.ContainsFunc(specialPurpose, func(block netip.Prefix) bool { return block.Contains(addr) })
}

var (
	// Names that are reserved for a machine or its own network.
	localSuffixes = []string{".localhost", ".localdomain", ".local", ".internal", ".home.arpa"}

	globalUnicast = netip.MustParsePrefix("2000::/3")
	nat64         = netip.MustParsePrefix("64:ff9b::/96")
	sixToFour     = netip.MustParsePrefix("2002::/16")

	// The blocks that IANA's special-purpose registries mark as not globally reachable.
	specialPurpose = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),       // this network
		netip.MustParsePrefix("10.0.0.0/8"),      // private
		netip.MustParsePrefix("100.64.0.0/10"),   // carrier-grade NAT
		netip.MustParsePrefix("127.0.0.0/8"),     // loopback
		netip.MustParsePrefix("169.254.0.0/16"),  // link-local
		netip.MustParsePrefix("172.16.0.0/12"),   // private
		netip.MustParsePrefix("192.0.0.0/24"),    // protocol assignments
		netip.MustParsePrefix("192.0.2.0/24"),    // documentation
		netip.MustParsePrefix("192.88.99.0/24"),  // 6to4 relays
		netip.MustParsePrefix("192.168.0.0/16"),  // private
		netip.MustParsePrefix("198.18.0.0/15"),   // benchmarking
		netip.MustParsePrefix("198.51.100.0/24"), // documentation
		netip.MustParsePrefix("203.0.113.0/24"),  // documentation
		netip.MustParsePrefix("224.0.0.0/3"),     // multicast, reserved and broadcast
		netip.MustParsePrefix("2001::/23"),       // protocol assignments, Teredo among them
		netip.MustParsePrefix("2001:db8::/32"),   // documentation
		netip.MustParsePrefix("3fff::/20"),       // documentation
	}
)
