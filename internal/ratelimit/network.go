package ratelimit

import "net/netip"

// Network returns the key to limit a client address by: an IPv4 address itself,
// and for IPv6 its /64, since one subscriber can use any address in that.
func Network(addr netip.Addr) netip.Addr {
	addr = addr.Unmap()
	if !addr.Is6() {
		return addr
	}
	bytes := addr.As16()
	clear(bytes[8:])
	return netip.AddrFrom16(bytes)
}
