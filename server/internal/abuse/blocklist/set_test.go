package blocklist

import (
	"bufio"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCovers(t *testing.T) {
	set, err := NewSet([]string{"Bad.test", " *.wiki ", "intranet", "192.0.2.1", "2001:db8::1"})
	require.NoError(t, err)
	for host, want := range map[string]bool{
		"bad.test": true, "a.b.bad.test": true, "bad.test.": true, "a..bad.test..": true, "a.wiki": true, "intranet": true,
		"192.0.2.1": true, "[::ffff:c000:201]": true, "[2001:db8::1]": true, "2001:db8::1": true,
		"notbad.test": false, "bad.test.org": false, "test": false, "": false, ".": false,
		"192.0.2.10": false, "[2001:db8::2]": false,
	} {
		assert.Equal(t, want, set.Covers(host), host)
		assert.Zero(t, testing.AllocsPerRun(10, func() { set.Covers(host) }), host)
	}
	assert.False(t, (*Set)(nil).Covers("bad.test"))
}

func TestNewSetRefusesWhatIsNoDomain(t *testing.T) {
	for _, domain := range []string{"", "*", "a b.test", "a..test", "a.test/path", "2.1"} {
		_, err := NewSet([]string{"a.test", domain})
		assert.ErrorContains(t, err, fmt.Sprintf("%q", domain))
	}
}

// domain has 22 characters, and a different one for each i.
func domain(i int) string { return fmt.Sprintf("site-%012x.test", i*0x9e3779b1%(1<<48)) }

func TestFilterHitsAreConfirmed(t *testing.T) {
	const n = 10_000
	var domains []string
	for i := range 2 * n {
		domains = append(domains, domain(i%n))
	}
	set, err := NewSet(domains)
	require.NoError(t, err)
	assert.Equal(t, n, set.count)

	fooled := 0
	for i := range 10 * n {
		require.Equal(t, i < n, set.Covers(domain(i)))
		if i >= n && set.filter.mayHave(xxhash.Sum64String(domain(i))) {
			fooled++
		}
	}
	assert.Positive(t, fooled, "some hosts must get past the filter for this test to mean anything")
	assert.Less(t, fooled, 9*n/50, "the filter turns away at least 98%")
}

func BenchmarkTenMillion(b *testing.B) {
	const n = 10_000_000
	path := filepath.Join(b.TempDir(), "hosts")
	file, err := os.Create(path)
	require.NoError(b, err)
	w := bufio.NewWriter(file)
	for i := range n {
		fmt.Fprintln(w, "0.0.0.0", domain(i))
	}
	require.NoError(b, w.Flush())
	require.NoError(b, file.Close())

	start := time.Now()
	f, err := Open(path, slog.New(slog.DiscardHandler))
	took := time.Since(start)
	require.NoError(b, err)
	require.Equal(b, n, f.Len())
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)

	for name, first := range map[string]int{"listed": 0, "clean": n} {
		hosts := make([]string, 1<<20) // too many for the processor's cache
		for i := range hosts {
			hosts[i] = "www." + domain(first+i)
		}
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				f.Covers(hosts[i%len(hosts)])
			}
			b.ReportMetric(float64(64*len(f.list.Load().blocked.filter))/1e6, "filter-MB")
			b.ReportMetric(float64(memory.HeapAlloc)/1e6, "heap-MB")
			b.ReportMetric(took.Seconds(), "load-s")
		})
	}
}
