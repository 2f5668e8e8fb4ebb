package cache

import (
	"encoding/binary"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/pith-link/pith/internal/link"
)

const (
	pageBytes = 64 << 10
	// A record is its slot (4 bytes), a length (2) and an entry. Zeros after the last one end a page.
	recordHead = 6
	// wasteShare is how many bytes in use there are for each dead one, when compaction starts.
	wasteShare = 8
	// compactionPace is how many old pages may be copied for one entry that is put. It bounds the pause.
	compactionPace = 16
	// reach is how many slots, from the one that its hash picks, an entry may have.
	reach = 64
	// A slot has an offset in the log, and below it that many bits of the entry's hash. Zero is an empty slot.
	tagBits = 10
	tagMask = 1<<tagBits - 1
)

type page [pageBytes]byte

// arena is a hash table whose entries lie in large pages. As a million strings they would cost the garbage collector
// half a second of each cycle, which redirects would feel.
//
// The pages are a log: records are added at its end, and its oldest page is dropped once the records that are to stay
// have been copied to the end. No record is ever overwritten, so readers need neither a lock nor a copy.
type arena struct {
	slots  []atomic.Uint64
	pages  []atomic.Pointer[page] // a ring
	oldest atomic.Uint64          // the number of the log's first page

	maxEntries, maxBytes uint64
	stays                func(entry) bool // asked of the oldest entries when the arena is full

	mu             sync.Mutex
	end            uint64
	entries, inUse uint64 // those that have slots, and their records' bytes
}

// newArena takes pages only as it needs them.
func newArena(entries, bytes uint64, stays func(entry) bool) *arena {
	entries = min(entries, 1<<31) // so that a record has room for its slot
	a := &arena{
		slots: make([]atomic.Uint64, entries*4/3+reach), pages: make([]atomic.Pointer[page], bytes/pageBytes+2*compactionPace),
		maxEntries: entries, maxBytes: bytes, stays: stays,
		end: pageBytes, // so that no offset is zero
	}
	a.oldest.Store(1)
	return a
}

// get returns a key's entry, or none. It shares its page's memory, and keeps all of that alive.
func (a *arena) get(hash uint64, id link.ID) entry {
	_, e := a.find(hash, id)
	return e
}

func (a *arena) firstSlot(hash uint64) int { return int(hash >> 32 * uint64(len(a.slots)-reach) >> 32) }

func (a *arena) find(hash uint64, id link.ID) (slot int, e entry) {
	for slot = a.firstSlot(hash); slot < a.firstSlot(hash)+reach; slot++ {
		if a.slots[slot].Load()&tagMask != hash&tagMask {
			continue
		}
		if e = a.entryIn(slot); e != "" && e.id() == id {
			return slot, e
		}
	}
	return 0, ""
}

func (a *arena) entryIn(slot int) entry {
	for {
		offset := a.slots[slot].Load() >> tagBits
		if offset == 0 {
			return ""
		}
		// In this order: a place in the ring is given to another page only after oldest has passed it.
		if p := a.pageAt(offset).Load(); offset/pageBytes >= a.oldest.Load() {
			_, e := p.record(offset % pageBytes)
			return e
		}
	}
}

// put replaces the entry that its key has.
func (a *arena) put(hash uint64, e entry) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.compact()
	slot, old := a.find(hash, e.id())
	if old == "" {
		slot = a.vacate(hash)
	} else {
		a.forget(old)
	}
	a.write(slot, hash&tagMask, e)
	a.entries, a.inUse = a.entries+1, a.inUse+e.bytesInUse()
}

// vacate finds an empty slot within reach. In the rare case that there is none, it takes the first.
func (a *arena) vacate(hash uint64) int {
	first := a.firstSlot(hash)
	for slot := first; slot < first+reach; slot++ {
		if a.slots[slot].Load() == 0 {
			return slot
		}
	}
	a.forget(a.entryIn(first))
	return first
}

func (a *arena) forget(e entry) { a.entries, a.inUse = a.entries-1, a.inUse-e.bytesInUse() }

// compact drops old pages while the arena is full, or too much of its log is waste.
func (a *arena) compact() {
	for n := 0; ; n++ {
		isFull := a.length() > a.maxBytes || a.entries > a.maxEntries
		isWasteful := a.length() > a.inUse+a.inUse/wasteShare+2*pageBytes
		switch {
		case a.length() <= pageBytes:
			return
		case isFull:
			a.dropPage(func(e entry) bool { return n < compactionPace && a.stays(e) })
		case isWasteful && n < compactionPace:
			a.dropPage(func(entry) bool { return true })
		default:
			return
		}
	}
}

func (a *arena) dropPage(stays func(entry) bool) {
	start := a.oldest.Load() * pageBytes
	old := a.pageAt(start).Load()
	for offset := uint64(0); offset+recordHead < pageBytes; {
		slot, e := old.record(offset)
		if e == "" {
			break
		}
		switch held := a.slots[slot].Load(); {
		case held>>tagBits != start+offset: // it has been replaced
		case !e.isMiss() && stays(e):
			a.write(slot, held&tagMask, e)
		default:
			a.forget(e)
			a.slots[slot].Store(0)
		}
		offset += e.recordBytes()
	}
	a.oldest.Add(1)
	a.pageAt(start).Store(nil)
}

// write adds a record to the log, and points its slot at it.
func (a *arena) write(slot int, tag uint64, e entry) {
	if filled := a.end % pageBytes; filled == 0 || filled+e.recordBytes() > pageBytes {
		a.end = (a.end + pageBytes - 1) / pageBytes * pageBytes
		a.pageAt(a.end).Store(new(page))
	}
	record := a.pageAt(a.end).Load()[a.end%pageBytes:]
	binary.LittleEndian.PutUint32(record, uint32(slot))
	binary.LittleEndian.PutUint16(record[4:], uint16(len(e)))
	copy(record[recordHead:], e)
	a.slots[slot].Store(a.end<<tagBits | tag)
	a.end += e.recordBytes()
}

func (a *arena) length() uint64 { return a.end - a.oldest.Load()*pageBytes }

func (a *arena) usedBytes() uint64 {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.length()
}

func (a *arena) pageAt(offset uint64) *atomic.Pointer[page] {
	return &a.pages[offset/pageBytes%uint64(len(a.pages))]
}

func (p *page) record(offset uint64) (slot int, e entry) {
	length := binary.LittleEndian.Uint16(p[offset+4:])
	return int(binary.LittleEndian.Uint32(p[offset:])), entry(unsafe.String(&p[offset+recordHead], length))
}

func (e entry) recordBytes() uint64 { return recordHead + uint64(len(e)) }

// bytesInUse takes a miss for waste from the start, so that a scanner's can't make the log grow.
func (e entry) bytesInUse() uint64 {
	if e.isMiss() {
		return 0
	}
	return e.recordBytes()
}
