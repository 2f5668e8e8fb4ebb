package cache

import (
	"hash/maphash"
	"math/rand/v2"
	"sync"

	"github.com/dgraph-io/ristretto/v2"

	"github.com/pith-link/pith/internal/link"
)

// A table's bytes are divided by what a typical link, with a target of 110 bytes, takes of each part.
const (
	typicalRecord = 134
	logBytes      = typicalRecord + typicalRecord/wasteShare
	// shortLinks is how many links there are slots for in the room of a typical one.
	shortLinks, slotBytes = 1.5, 16
	// One link in popularShare can be in ristretto, whose maps and counters then take popularBytes.
	popularShare, popularBytes = 5, 170

	linkBytes = logBytes + slotBytes + popularBytes/popularShare
)

// countOneIn is how many hits there are for each that ristretto hears of. That misses the processor's cache half a dozen
// times, which is a twentieth of a redirect.
const countOneIn = 16

// table is an arena, in which every new entry has its turn, and ristretto, which decides what stays after that. Most links
// are seldom visited, and never cost a place in ristretto. It is safe to close while it is in use.
type table struct {
	*arena
	seed    maphash.Seed
	popular *ristretto.Cache[uint64, struct{}] // by hash
	open    sync.RWMutex                       // read-locked by each put, load and use of ristretto, and for good by close
	closing sync.Once
}

func newTable(maxBytes int64) (t *table, err error) {
	links := maxBytes / linkBytes
	t = &table{seed: maphash.MakeSeed()}
	t.arena = newArena(uint64(float64(links)*shortLinks), uint64(links*logBytes), t.isPopular)
	t.popular, err = ristretto.NewCache(&ristretto.Config[uint64, struct{}]{
		MaxCost:            links / popularShare * typicalRecord,
		NumCounters:        max(4*links/popularShare, 1024), // rounded up to a power of two
		BufferItems:        64,
		IgnoreInternalCost: true,
	})
	return t, err
}

func (t *table) hashOf(id link.ID) uint64 { return maphash.String(t.seed, string(id)) }

// use is get for a visit. Links are popular by their visits.
func (t *table) use(hash uint64, id link.ID) entry {
	e := t.get(hash, id)
	if e != "" && !e.isMiss() && rand.Uint32N(countOneIn) == 0 && t.open.TryRLock() {
		defer t.open.RUnlock()
		if _, there := t.popular.Get(hash); !there {
			t.popular.Set(hash, struct{}{}, int64(max(e.recordBytes(), typicalRecord))) // which it may refuse
		}
	}
	return e
}

func (t *table) put(hash uint64, e entry) {
	if t.open.TryRLock() {
		defer t.open.RUnlock()
		t.arena.put(hash, e)
	}
}

func (t *table) isPopular(e entry) bool {
	_, there := t.popular.GetTTL(t.hashOf(e.id())) // Get would count as a visit
	return there
}

func (t *table) usedBytes() float64 {
	popular := (t.popular.MaxCost() - t.popular.RemainingCost()) / typicalRecord
	return float64(t.arena.usedBytes())*(logBytes+slotBytes)/logBytes + float64(popular*popularBytes)
}

func (t *table) close() {
	t.closing.Do(func() {
		t.open.Lock()
		t.popular.Close()
	})
}
