package keygen

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sharedCounter is a store's counter.
type sharedCounter struct {
	region Region
	delay  time.Duration // between a read and its answer, in which another node can swap

	mu      sync.Mutex
	counter Counter
	err     error // returned by swaps, which happen all the same
}

func (s *sharedCounter) Region() Region { return s.region }

func (s *sharedCounter) Counter(ctx context.Context) (Counter, error) {
	s.mu.Lock()
	counter := s.counter
	s.mu.Unlock()
	select {
	case <-time.After(s.delay):
		return counter, nil
	case <-ctx.Done():
		return Counter{}, ctx.Err()
	}
}

func (s *sharedCounter) SwapCounter(_ context.Context, old, next Counter) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.counter != old {
		return false, nil
	}
	s.counter = next
	return s.err == nil, s.err
}

func newMark(t *testing.T) HighWater { return HighWater(filepath.Join(t.TempDir(), "mark")) }

func startGenerator(t *testing.T, counter CounterStore, mark HighWater) (g *Generator, stop func()) {
	g = &Generator{Store: counter, Permutation: testPermutation(), HighWater: mark, Now: time.Now, Log: slog.New(slog.DiscardHandler)}
	ctx, cancel := context.WithCancel(t.Context())
	var workers sync.WaitGroup
	g.Start(ctx, &workers, nil)
	t.Cleanup(workers.Wait)
	return g, func() { cancel(); workers.Wait() }
}

func take(t *testing.T, g *Generator, n int) (keys []string) {
	for range n {
		key, err := g.Key(t.Context())
		if !assert.NoError(t, err) {
			break
		}
		keys = append(keys, key)
	}
	return keys
}

func distinct(keys []string) int { return len(slices.Compact(slices.Sorted(slices.Values(keys)))) }

func TestRestartNeverReissues(t *testing.T) {
	counter, mark, random := &sharedCounter{}, newMark(t), rand.New(rand.NewPCG(2, 2))
	var keys []string
	for _, n := range []int{1, 0, BlockSize, BlockSize + 1, random.IntN(BlockSize), 1} {
		g, stop := startGenerator(t, counter, mark)
		keys = append(keys, take(t, g, n)...)
		stop()
	}
	require.Equal(t, len(keys), distinct(keys))
}

func TestConcurrentGeneratorsNeverCollide(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		first, second := &sharedCounter{delay: time.Millisecond}, &sharedCounter{region: 1}
		var callers sync.WaitGroup
		taken := make([][]string, 8)
		for node, counter := range []*sharedCounter{first, first, first, second} {
			g, _ := startGenerator(t, counter, newMark(t))
			for caller := range 2 {
				callers.Go(func() { taken[2*node+caller] = take(t, g, BlockSize*3/5) })
			}
		}
		callers.Wait()
		require.Equal(t, 8*BlockSize*3/5, distinct(slices.Concat(taken...)))
		require.EqualValues(t, 1, testPermutation().Home(taken[7][0]))
	})
}

func TestNextBlockIsLeasedAhead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, _ := startGenerator(t, &sharedCounter{delay: time.Second}, newMark(t))
		take(t, g, 1)
		time.Sleep(2 * time.Second)
		began := time.Now()
		take(t, g, BlockSize)
		require.Zero(t, time.Since(began))
	})
}

func TestLeaseOfUnknownOutcomeIsNotUsed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		timedOut := errors.New("timed out")
		counter := &sharedCounter{err: timedOut}
		g, _ := startGenerator(t, counter, newMark(t))
		_, err := g.Key(t.Context())
		require.ErrorIs(t, err, timedOut)

		counter.mu.Lock()
		counter.err = nil
		counter.mu.Unlock()
		time.Sleep(2 * retryPause)
		require.Equal(t, []string{testPermutation().Key(BlockSize)}, take(t, g, 1))
	})
}

func TestCallerCanGiveUpBehindAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, _ := startGenerator(t, &sharedCounter{delay: time.Hour}, newMark(t))
		go func() { _, _ = g.Key(t.Context()) }()
		synctest.Wait()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		began := time.Now()
		_, err := g.Key(ctx)
		require.ErrorIs(t, err, context.DeadlineExceeded)
		require.Equal(t, time.Second, time.Since(began))
	})
}

func TestCounterBehindTheMarkMakesNoKeys(t *testing.T) {
	mark := newMark(t)
	g, stop := startGenerator(t, &sharedCounter{counter: Counter{Next: BlockSize}}, mark)
	take(t, g, 1)
	stop()

	g, _ = startGenerator(t, &sharedCounter{counter: Counter{Next: BlockSize}}, mark)
	_, err := g.Key(t.Context())
	require.ErrorIs(t, err, ErrCounterBehind)
}

func TestUnreadableMarkMakesNoKeys(t *testing.T) {
	mark := newMark(t)
	require.NoError(t, os.WriteFile(string(mark), []byte("garbage"), 0o600))
	g, _ := startGenerator(t, &sharedCounter{}, mark)
	_, err := g.Key(t.Context())
	require.ErrorContains(t, err, string(mark))
}

func TestRegionStopsAtTheEndOfItsRange(t *testing.T) {
	const region = Region(3)
	g, _ := startGenerator(t, &sharedCounter{region: region, counter: Counter{Next: region.Size() - BlockSize}}, newMark(t))
	require.Equal(t, region, testPermutation().Home(take(t, g, BlockSize)[BlockSize-1]))
	_, err := g.Key(t.Context())
	require.ErrorIs(t, err, ErrExhausted)
}

func TestLeaseWaitsForThePaceButNotForAWrongClock(t *testing.T) {
	for ahead, wait := range map[time.Duration]time.Duration{0: 0, burst: 400 * time.Millisecond, 1000 * time.Hour: 0} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			g, _ := startGenerator(t, &sharedCounter{counter: Counter{PaidUntil: began.Add(ahead)}}, newMark(t))
			take(t, g, 1)
			require.Equal(t, wait, time.Since(began))
		})
	}
}
