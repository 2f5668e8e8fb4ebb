package cache

import (
	"math"
	"sync"
	"time"

	"github.com/dgraph-io/ristretto/v2"
)

const (
	// entryOverhead is what ristretto's maps and counters add to an entry, as BenchmarkFullCache measures it
	// once evictions have left holes in the maps. It is less in a cache that has never been full.
	entryOverhead = 206
	typicalEntry  = 128 + entryOverhead
)

// table is ristretto, bounded by what its entries really take, and safe to close while it is in use.
type table struct {
	ristretto *ristretto.Cache[uint64, entry]
	open      sync.RWMutex // read-locked by each call and each load, and locked for good by close
	closing   sync.Once
}

func newTable(maxBytes int64) (*table, error) {
	entries, err := ristretto.NewCache(&ristretto.Config[uint64, entry]{
		MaxCost:            maxBytes,
		NumCounters:        max(4*maxBytes/typicalEntry, 1024),
		BufferItems:        64,
		KeyToHash:          staggerShards,
		IgnoreInternalCost: true,
	})
	return &table{ristretto: entries}, err
}

// staggerShards fills ristretto's 256 maps, which it picks by the last byte, unevenly: the last twice as fast as the
// first. Filled evenly they would all double at once, and what an entry costs them would swing by a factor of two
// with the size of the cache.
func staggerShards(hash uint64) (key, conflict uint64) {
	fraction := float64(hash>>48) / (1 << 16)
	return hash&^0xff | uint64(256*(math.Sqrt(1+3*fraction)-1)), 0
}

// get also counts as a use of the key, whether or not it is there. Entries are admitted and kept by their uses.
func (t *table) get(hash uint64) (entry, bool) {
	if !t.open.TryRLock() {
		return "", false
	}
	defer t.open.RUnlock()
	return t.ristretto.Get(hash)
}

// getAgain is get that doesn't count one miss as two uses.
func (t *table) getAgain(hash uint64) (entry, bool) {
	if _, there := t.ristretto.GetTTL(hash); !there {
		return "", false
	}
	return t.get(hash)
}

// put queues an entry, which may yet be dropped or refused. A life of zero has no end.
func (t *table) put(hash uint64, e entry, life time.Duration) {
	if !t.open.TryRLock() {
		return
	}
	defer t.open.RUnlock()
	// An allocation is rounded up by an eighth at most, and by half that on average.
	t.ristretto.SetWithTTL(hash, e, int64(len(e)+len(e)/16+entryOverhead), life)
}

// settle waits until the puts so far have left the queue.
func (t *table) settle() {
	if t.open.TryRLock() {
		defer t.open.RUnlock()
		t.ristretto.Wait()
	}
}

func (t *table) usedBytes() float64 {
	return float64(t.ristretto.MaxCost() - t.ristretto.RemainingCost())
}

func (t *table) close() {
	t.closing.Do(func() {
		t.open.Lock()
		t.ristretto.Close()
	})
}
