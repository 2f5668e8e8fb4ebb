package ratelimit

import (
	"math"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func noon() time.Time { return time.Date(2020, 1, 1, 12, 0, 0, 0, time.UTC) }

func TestBucketEmptiesAndRefills(t *testing.T) {
	l, now := New[string](10, 5), noon()
	require.Zero(t, l.Take("a", 4, now))
	assert.Equal(t, 200*time.Millisecond, l.Take("a", 3, now))
	assert.Zero(t, l.Wait("a", now))
	require.Zero(t, l.Take("a", 1, now), "the refusal took nothing")

	assert.Equal(t, 100*time.Millisecond, l.Wait("a", now))
	assert.Zero(t, l.Wait("b", now))
	assert.Zero(t, l.Wait("a", now.Add(100*time.Millisecond)))

	later := now.Add(time.Hour)
	assert.Zero(t, l.Take("a", 5, later))
	assert.Positive(t, l.Take("a", 1, later), "idle time saves no more than the burst")
}

func TestMoreThanTheBurstLeavesADebt(t *testing.T) {
	l, now := New[string](1, 5), noon()
	require.Zero(t, l.Take("a", 20, now))
	assert.Equal(t, 16*time.Second, l.Wait("a", now))
	assert.Equal(t, 20*time.Second, l.Take("a", 20, now))
}

func TestZeroRateIsOff(t *testing.T) {
	l := New[string](0, 1)
	require.Nil(t, l)
	assert.Zero(t, l.Take("a", 1000, noon()))
	assert.Zero(t, l.Wait("a", noon()))
}

func TestExtremesDoNotOverflow(t *testing.T) {
	for _, rate := range []float64{1e-300, 1, math.Inf(1)} {
		l := New[int](rate, math.MaxInt)
		assert.Zero(t, l.Take(1, math.MaxInt, noon()), rate)
		assert.Positive(t, l.Take(1, math.MaxInt, noon()), rate)
	}
}

func TestFloodNeitherFreesTheThrottledNorThrottlesNewcomers(t *testing.T) {
	l, now := New[int](1, 10), noon()
	require.Zero(t, l.Take(-1, 10, now))
	refused := 0
	for key := range 4 * sets * bucketsPerSet {
		if l.Take(key, 9, now) > 0 {
			refused++
		}
	}
	assert.Zero(t, refused)
	assert.Equal(t, time.Second, l.Wait(-1, now))
}

func TestConcurrentTakersShareOneBurst(t *testing.T) {
	l := New[string](1, 100)
	var granted atomic.Int64
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			for range 100 {
				if l.Take("a", 1, noon()) == 0 {
					granted.Add(1)
				}
			}
		})
	}
	wg.Wait()
	assert.EqualValues(t, 100, granted.Load())
}

func TestNoAllocation(t *testing.T) {
	l, addr := New[netip.Addr](1, 1), netip.MustParseAddr("2001:db8::1")
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		l.Take(Network(addr), 1, noon())
		l.Wait(Network(addr), noon())
	}))
}

func TestNetwork(t *testing.T) {
	for addr, want := range map[string]string{
		"192.0.2.7":            "192.0.2.7",
		"::ffff:192.0.2.7":     "192.0.2.7",
		"2001:db8:1:2:3:4:5:6": "2001:db8:1:2::",
		"fe80::1%eth0":         "fe80::",
	} {
		assert.Equal(t, want, Network(netip.MustParseAddr(addr)).String())
	}
	assert.False(t, Network(netip.Addr{}).IsValid())
}

func BenchmarkWait(b *testing.B) {
	l, now := New[netip.Addr](1, 1), time.Now()
	visitor := netip.MustParseAddr("192.0.2.1")
	wait := func(b *testing.B) {
		for b.Loop() {
			l.Wait(visitor, now)
		}
	}
	b.Run("nobody throttled", wait)
	l.Take(visitor.Next(), 1, now)
	b.Run("another throttled", wait)
}
