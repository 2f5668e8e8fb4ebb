package cache

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strconv"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/require"

	"github.com/pith-link/pith/internal/link"
)

const (
	megabyte   = 1_000_000
	fixedBytes = float64(unsafe.Sizeof(Cache{})) // the generations
)

func liveHeap() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// nthKey has the seven characters of a generated key.
func nthKey(n uint64) string { return strconv.FormatUint(n+36*36*36*36*36*36, 36) }

func loadAnything(_ context.Context, key link.ID) (link.Destination, error) {
	return destination(key, link.Active), nil
}

// fill offers a new cache that many links, each of which is visited, and returns how many it keeps and the heap that it
// then takes.
func fill(t testing.TB, maxBytes int64, links, visits int) (kept int, heap float64) {
	before := liveHeap()
	c := newCache(t, maxBytes, loadAnything)
	defer c.Close()
	for i := range uint64(links) {
		key := link.ID(nthKey(i))
		c.Created(destination(key, link.Active), c.Ticket(key))
		for range visits {
			isActive(c, key)
		}
	}
	c.entries.popular.Wait()
	return int(c.entries.entries), liveHeap() - before
}

func TestFullCacheTakesAboutMaxBytes(t *testing.T) {
	const maxBytes = 10 * megabyte
	_, heap := fill(t, maxBytes, 3*maxBytes/linkBytes, countOneIn/2)
	require.InEpsilon(t, maxBytes, heap-fixedBytes, 0.2)
}

func TestPopularLinksOutlastAFloodOfNewOnes(t *testing.T) {
	const popular = 100
	c := newCache(t, megabyte, loadAnything)
	for i := range uint64(10 * megabyte / linkBytes) {
		key := link.ID(nthKey(i))
		c.Created(destination(key, link.Active), c.Ticket(key))
		for n := 0; i < popular && n < 50*countOneIn; n++ {
			require.True(t, isActive(c, key))
		}
		c.entries.popular.Wait()
	}
	for i := range uint64(2 * popular) {
		require.Equal(t, i < popular, isActive(c, link.ID(nthKey(i))), i)
	}
}

func BenchmarkMillionLinks(b *testing.B) {
	for b.Loop() {
		kept, heap := fill(b, 360*megabyte, 1_000_000, 1)
		require.Equal(b, 1_000_000, kept)
		b.ReportMetric(heap/megabyte, "heap-MB")
	}
}

// BenchmarkFullCache compares MaxBytes with the heap of a cache that has been offered three times what it holds.
func BenchmarkFullCache(b *testing.B) {
	for _, megabytes := range []int{32, 100, 256} {
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			for b.Loop() {
				kept, heap := fill(b, int64(megabytes*megabyte), 3*megabytes*megabyte/linkBytes, countOneIn/2)
				b.ReportMetric(float64(kept), "links")
				b.ReportMetric(heap/megabyte, "heap-MB")
				b.ReportMetric((heap-fixedBytes)/float64(kept), "B/link")
			}
		})
	}
}

// BenchmarkHitRate asks for a million links by Zipf's law, as the gateway does, and reports on the second half of
// the requests.
func BenchmarkHitRate(b *testing.B) {
	const links, requests = 1_000_000, 2_000_000
	for _, megabytes := range []int{1, 4, 16, 64} {
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			for b.Loop() {
				c, hits, now := newCache(b, int64(megabytes*megabyte), loadAnything), 0, time.Now()
				popularity := rand.NewZipf(rand.New(rand.NewPCG(1, 1)), 1.01, 1, links-1)
				for i := range requests {
					key := nthKey(popularity.Uint64())
					if _, hit := c.Active([]byte(key), now); !hit {
						_, _ = c.Get(b.Context(), link.ID(key))
					} else if i >= requests/2 {
						hits++
					}
				}
				c.Close()
				b.ReportMetric(100*float64(hits)/(requests/2), "hit-%")
			}
		})
	}
}

func BenchmarkActive(b *testing.B) {
	c, key, now := newCache(b, megabyte, loadAnything), []byte("a"), time.Now()
	_, err := c.Get(b.Context(), "a")
	require.NoError(b, err)
	b.ReportAllocs()
	for b.Loop() {
		c.Active(key, now)
	}
}
