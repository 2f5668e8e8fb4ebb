package cache

import (
	"encoding/binary"
	"sync"
	"sync/atomic"
	"unsafe"
)

const (
	pageBytes = 64 << 10
	// A record is a slot (4 bytes), a length (2) and an entry. Zeros after the last one end a page.
	recordHead = 6
	// wasteShare is how many bytes in use there are for each freed one, when compaction starts.
	wasteShare = 8
	// compactionPace is how many old pages may be compacted for each new one. It bounds the pause of one add.
	compactionPace = 16
	// sparePages of the ring are left to compaction, which writes before it drops.
	sparePages = 8
)

// slot names an entry on the shelf, wherever it is moved. Zero is none. A slot that is freed soon names another entry.
type slot uint32

type page [pageBytes]byte

// shelf keeps entries in large pages. As a million strings they would cost the garbage collector half a second of
// each cycle, which redirects would feel.
//
// The pages are a log: records are added at its end, and its oldest page is dropped once the records still in use
// have been copied to the end. No record is ever overwritten, so readers need neither a lock nor a copy.
type shelf struct {
	places []atomic.Uint64        // by slot: an offset in the log, or zero
	pages  []atomic.Pointer[page] // a ring
	oldest atomic.Uint64          // the number of the log's first page

	mu         sync.Mutex
	end, inUse uint64 // the log's end, and the bytes of records that are not freed
	freeSlots  []slot
	lastSlot   slot
}

// newShelf has room for that many entries, and well over that many bytes. It takes pages only as it needs them.
func newShelf(entries, bytes int64) *shelf {
	s := &shelf{
		places: make([]atomic.Uint64, 1+entries), pages: make([]atomic.Pointer[page], 2*(bytes/pageBytes+sparePages)),
		end: pageBytes, // so that no place is zero
	}
	s.oldest.Store(1)
	return s
}

// get returns the entry that has the slot now, or none. It shares its page's memory, and keeps all of that alive.
func (s *shelf) get(at slot) entry {
	for {
		place := s.places[at].Load()
		if place == 0 {
			return ""
		}
		// In this order: a place in the ring is given to another page only after oldest has passed it.
		if p := s.pageAt(place).Load(); place/pageBytes >= s.oldest.Load() {
			_, e := p.record(place % pageBytes)
			return e
		}
	}
}

// add returns zero if the shelf is full.
func (s *shelf) add(e entry) (at slot) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.fits(e) {
		if s.compact(); s.length()/pageBytes+sparePages >= uint64(len(s.pages)) {
			return 0
		}
	}
	switch last := len(s.freeSlots) - 1; {
	case last >= 0:
		at, s.freeSlots = s.freeSlots[last], s.freeSlots[:last]
	case int(s.lastSlot) < len(s.places)-1:
		s.lastSlot++
		at = s.lastSlot
	default:
		return 0
	}
	s.write(at, e)
	s.inUse += e.recordBytes()
	return at
}

func (s *shelf) free(at slot) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if e := s.get(at); e != "" {
		s.inUse -= e.recordBytes()
		s.places[at].Store(0)
		s.freeSlots = append(s.freeSlots, at)
	}
}

// compact drops old pages while too much of the log is waste.
func (s *shelf) compact() {
	for range compactionPace {
		if s.length() <= s.inUse+s.inUse/wasteShare+2*pageBytes {
			return
		}
		start := s.oldest.Load() * pageBytes
		old := s.pageAt(start).Load()
		for offset := uint64(0); offset+recordHead < pageBytes; {
			at, e := old.record(offset)
			if at == 0 {
				break
			}
			if s.places[at].Load() == start+offset {
				s.write(at, e)
			}
			offset += e.recordBytes()
		}
		s.oldest.Add(1)
		s.pageAt(start).Store(nil)
	}
}

// write adds a record to the log, and points its slot at it.
func (s *shelf) write(at slot, e entry) {
	if !s.fits(e) {
		s.end = (s.end + pageBytes - 1) / pageBytes * pageBytes
		s.pageAt(s.end).Store(new(page))
	}
	record := s.pageAt(s.end).Load()[s.end%pageBytes:]
	binary.LittleEndian.PutUint32(record, uint32(at))
	binary.LittleEndian.PutUint16(record[4:], uint16(len(e)))
	copy(record[recordHead:], e)
	s.places[at].Store(s.end)
	s.end += e.recordBytes()
}

// fits tells whether a page has been begun, and has room for the entry.
func (s *shelf) fits(e entry) bool {
	filled := s.end % pageBytes
	return filled > 0 && filled+e.recordBytes() <= pageBytes
}

func (s *shelf) length() uint64 { return s.end - s.oldest.Load()*pageBytes }

func (s *shelf) pageAt(place uint64) *atomic.Pointer[page] {
	return &s.pages[place/pageBytes%uint64(len(s.pages))]
}

func (p *page) record(offset uint64) (slot, entry) {
	at, length := binary.LittleEndian.Uint32(p[offset:]), binary.LittleEndian.Uint16(p[offset+4:])
	return slot(at), entry(unsafe.String(&p[offset+recordHead], length))
}

func (e entry) recordBytes() uint64 { return recordHead + uint64(len(e)) }
