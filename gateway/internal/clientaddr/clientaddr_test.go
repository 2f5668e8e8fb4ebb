package clientaddr

import (
	"bytes"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func proxies() Proxies {
	return Proxies{netip.MustParsePrefix("10.0.0.0/8"), netip.MustParsePrefix("fe80::/10")}
}

func lines(header string) [][]byte { return bytes.Split([]byte(header), []byte("\n")) }

func TestClient(t *testing.T) {
	for _, c := range []struct{ name, peer, header, want string }{
		{"no header", "10.0.0.1", "", "10.0.0.1"},
		{"untrusted peer", "192.0.2.1", "198.51.100.1", "192.0.2.1"},
		{"one proxy", "10.0.0.1", "192.0.2.1", "192.0.2.1"},
		{"forged start", "10.0.0.1", "10.9.9.9, 192.0.2.1, 10.0.0.2", "192.0.2.1"},
		{"several lines", "10.0.0.1", "198.51.100.1\n192.0.2.1,10.0.0.3\n10.0.0.2", "192.0.2.1"},
		{"all trusted", "10.0.0.1", "10.0.0.3, 10.0.0.2", "10.0.0.3"},
		{"empty entries", "10.0.0.1", ",192.0.2.1 ,\t, \n", "192.0.2.1"},
		{"port", "10.0.0.1", "192.0.2.1:4711", "192.0.2.1"},
		{"IPv6", "10.0.0.1", "2001:DB8::1", "2001:db8::1"},
		{"brackets", "10.0.0.1", "[2001:db8::1]", "2001:db8::1"},
		{"brackets and port", "10.0.0.1", "[2001:db8::1]:443", "2001:db8::1"},
		{"mapped", "::ffff:10.0.0.1", "::ffff:192.0.2.1, ::ffff:10.0.0.2", "192.0.2.1"},
		{"zones", "fe80::1%eth0", "2001:db8::1%7, [fe80::2%eth1]:80", "2001:db8::1"},
		{"junk is not stepped over", "10.0.0.1", "192.0.2.1, unknown, 10.0.0.2", "10.0.0.2"},
		{"junk beyond the client", "10.0.0.1", "<b>, 192.0.2.1", "192.0.2.1"},
		{"open bracket", "10.0.0.1", "[2001:db8::1", "10.0.0.1"},
	} {
		got := proxies().Client(netip.MustParseAddr(c.peer), lines(c.header))
		assert.Equal(t, c.want, got.String(), c.name)
	}
}

func TestClientDoesNotAllocate(t *testing.T) {
	p, peer, header := proxies(), netip.MustParseAddr("10.0.0.1"), lines("[2001:db8::1%a]:1, 10.0.0.2:80")
	assert.Zero(t, testing.AllocsPerRun(100, func() { p.Client(peer, header) }))
}

func FuzzClient(f *testing.F) {
	for _, seed := range []string{"", "192.0.2.1, 10.0.0.2", "[fe80::1%a]:1\n::ffff:10.0.0.1", ",,[", "%:"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, header string) {
		p, proxy, visitor := proxies(), netip.MustParseAddr("10.0.0.1"), netip.MustParseAddr("192.0.2.1")
		got := p.Client(proxy, lines(header))
		require.True(t, got.IsValid())
		require.Equal(t, plain(got), got)
		require.Equal(t, visitor, p.Client(visitor, lines(header)), "sent directly")
		require.Equal(t, visitor, p.Client(proxy, lines(header+", 192.0.2.1")), "sent through a proxy")
	})
}

func BenchmarkClient(b *testing.B) {
	p, peer, header := proxies(), netip.MustParseAddr("10.0.0.1"), lines("198.51.100.17")
	for b.Loop() {
		p.Client(peer, header)
	}
}
