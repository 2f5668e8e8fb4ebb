package cache

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pith-link/pith/internal/link"
)

func entryOf(key any, target string) entry {
	return newEntry(link.Destination{ID: link.ID(fmt.Sprint(key)), Target: target, State: link.Active}, 0, time.Time{})
}

// someTarget is mostly of the usual size, and now and then as long as can be.
func someTarget(random *rand.Rand) string {
	length := random.IntN(200)
	if random.IntN(50) == 0 {
		length = random.IntN(link.MaxTargetBytes)
	}
	return strings.Repeat(string('a'+random.Int32N(26)), length)
}

func put(a *arena, e entry) entry {
	a.put(xxhash.Sum64String(string(e.id())), e)
	return e
}

// current is what the arena has for an entry's key.
func current(a *arena, e entry) entry { return a.get(xxhash.Sum64String(string(e.id())), e.id()) }

func always(entry) bool { return true }

func TestArenaGrowsOnlyWithWhatIsInUse(t *testing.T) {
	const lasting, churning = 3000, 2000
	random, a := rand.New(rand.NewPCG(1, 2)), newArena(100_000, 4*megabyte, nil)
	entries := make([]entry, lasting+churning)
	for n := range 50_000 {
		i := n
		if n >= len(entries) {
			i = lasting + random.IntN(churning)
			require.Equal(t, entries[i], current(a, entries[i]))
		}
		entries[i] = put(a, entryOf(i, someTarget(random)))
		put(a, newEntry(link.Destination{ID: link.ID(fmt.Sprint("missing", n))}, 0, time.Time{}))
		if limit := a.inUse*5/4 + 4*pageBytes; a.length() > limit {
			t.Fatalf("the log takes %d bytes for %d in use", a.length(), a.inUse)
		}
	}
	require.Greater(t, a.oldest.Load(), uint64(len(a.pages)), "the ring has come round")
	var inUse uint64
	for _, e := range entries {
		require.Equal(t, e, current(a, e))
		inUse += e.recordBytes()
	}
	require.Equal(t, inUse, a.inUse)
}

func TestFullArenaKeepsTheNewestAndWhatIsToStay(t *testing.T) {
	stays := func(e entry) bool { return strings.HasSuffix(string(e.id()), "00") }
	for name, a := range map[string]*arena{"of slots": newArena(2000, 10*megabyte, stays), "of pages": newArena(20_000, megabyte, stays)} {
		entries := make([]entry, 20_000)
		for i := range entries {
			entries[i] = put(a, entryOf(i+1, strings.Repeat("x", 500)))
		}
		for i, e := range entries {
			if stays(e) || i >= 19_000 {
				require.Equal(t, e, current(a, e), name)
			} else if i < 17_000 {
				require.Empty(t, current(a, e), name)
			}
		}
	}
}

func TestArenaIsBoundedEvenIfEverythingIsToStay(t *testing.T) {
	random, a := rand.New(rand.NewPCG(5, 6)), newArena(20_000, 2*megabyte, always)
	for i := range 20_000 {
		e := put(a, entryOf(i, someTarget(random)))
		require.Equal(t, e, current(a, e))
		require.LessOrEqual(t, a.length(), a.maxBytes+pageBytes)
	}
}

func TestKeysWithOneHashTakeEachOthersSlotsAtWorst(t *testing.T) {
	a := newArena(1000, megabyte, always)
	for i := range 2 * reach {
		a.put(7, entryOf(i, fmt.Sprint("target ", i)))
	}
	kept := 0
	for i := range 2 * reach {
		if e := a.get(7, link.ID(fmt.Sprint(i))); e != "" {
			require.Equal(t, entryOf(i, fmt.Sprint("target ", i)), e)
			kept++
		}
	}
	require.Equal(t, reach, kept)
	require.EqualValues(t, reach, a.entries)
}

func TestEntryIsReadWholeWhileItIsMoved(t *testing.T) {
	var (
		kept    = entryOf("kept", "the one that stays")
		a       = newArena(10_000, 4*pageBytes, func(e entry) bool { return e == kept })
		done    atomic.Bool
		readers sync.WaitGroup
	)
	put(a, kept)
	for range 2 {
		readers.Go(func() {
			for !done.Load() && assert.Equal(t, kept, current(a, kept)) {
			}
		})
	}
	random := rand.New(rand.NewPCG(3, 4))
	for n := range 50_000 {
		put(a, entryOf(n, someTarget(random)))
	}
	done.Store(true)
	readers.Wait()
	require.Greater(t, a.oldest.Load(), uint64(len(a.pages)), "the ring has come round")
}
