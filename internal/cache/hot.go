package cache

import "sync"

const (
	hotSlots = 1 << 16
	// maxHotEntry bounds what the slots can keep alive after ristretto has evicted it, to 24 MiB.
	maxHotEntry = 384
	// hotUses is how many redirects a slot answers before one asks ristretto again, which so learns what is popular.
	hotUses = 31
)

// hotEntries remembers, by hash, what ristretto last answered to a redirect. A lookup in ristretto, with its count of
// uses, misses the processor's cache half a dozen times; one here misses it once. A slot promises nothing: what it
// holds is checked against the key and its generation like any entry.
type hotEntries [hotSlots]struct {
	sync.Mutex
	usesLeft int32
	entry    entry
}

// get never waits. If the slot is busy, ristretto can answer.
func (h *hotEntries) get(hash uint64) (e entry) {
	if slot := &h[hash%hotSlots]; slot.TryLock() {
		if slot.usesLeft > 0 {
			slot.usesLeft--
			e = slot.entry
		}
		slot.Unlock()
	}
	return e
}

func (h *hotEntries) put(hash uint64, e entry) {
	if slot := &h[hash%hotSlots]; len(e) <= maxHotEntry && slot.TryLock() {
		slot.entry, slot.usesLeft = e, hotUses
		slot.Unlock()
	}
}
