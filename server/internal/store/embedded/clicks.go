package embedded

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/sstable"

	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
	"github.com/pith-link/pith/server/internal/store"
)

// The first byte of a key in the clicks database says what the row is. What passes through the memtable sorts side by
// side, from the newest seen row on: a flushed table that spanned older rows would have compactions rewrite them all.
const (
	seenRows    = 'b' // batch id -> nothing
	pendingRows = 'c' // a serial number -> clicks
	foldedRow   = 'd' // the serial number of the last pending row that was folded
	rawRows     = 'e' // quarter-hour, key, 0, time of the last click, a unique number -> clicks
	rollupRows  = 'r' // key, 0, day -> rollup, merged
)

// clickStore implements store.Clicks.
//
// Writing a row for each link in each batch would cost more than the redirects did. So a batch is written as one
// row, and is also kept in memory, where reads find it. When enough have gathered, a fold turns them into rows by
// link, and a link that was clicked a thousand times since the last fold costs no more rows than one clicked once.
type clickStore struct {
	db      *pebble.DB
	options *pebble.Options
	disk    disk
	skipRaw bool
	now     func() time.Time

	mu               sync.RWMutex // makes a reader's view of these two and of the database one view
	pending, folding pendingClicks

	writing sync.Mutex // held by whoever adds batches or starts a fold; it guards the next two
	serial  uint64     // of the last pending row
	record  []byte

	background sync.WaitGroup // one fold at most; while it runs, nobody else changes the next four
	foldUpTo   uint64         // the serial number of the last row in folding
	foldedAt   time.Time
	forgotAt   time.Time
	rawRows    []byte
	hurry      atomic.Bool // tells the fold not to pause
}

func openClicks(d disk, opts Options) (*clickStore, error) {
	s := &clickStore{options: d.options(), disk: d, skipRaw: opts.SkipRaw, now: opts.Now, foldedAt: opts.Now()}
	s.options.CacheSize = 112 << 20 // two memtables, and a busy link's year of rollups
	// A memtable has room for a fold's batches, and those that come meanwhile, so most are deleted unflushed.
	s.options.MemTableSize = maxPendingBytes * 5 / 4
	// Each fold's tables span all links, so a compaction rewrites as much for one fold as for several.
	s.options.L0CompactionThreshold, s.options.L0StopWritesThreshold = 24, 64
	s.options.Merger = rollupMerger()
	s.options.Levels[0].BlockSize = 32 << 10
	// What is flushed is pending batches, which the next fold deletes.
	s.options.Levels[0].Compression = func() *sstable.CompressionProfile { return sstable.NoCompression }
	s.options.Levels[1].Compression = func() *sstable.CompressionProfile { return sstable.SnappyCompression }
	var err error
	if s.db, err = d.open("clicks", s.options); err != nil {
		return nil, err
	}
	if err := s.loadPending(); err != nil {
		return nil, errors.Join(err, s.db.Close())
	}
	return s, nil
}

func (s *clickStore) loadPending() (err error) {
	if s.serial, err = get(s.db, []byte{foldedRow}, decodeFixed[uint64]); err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	unfolded := &pebble.IterOptions{LowerBound: pendingKey(s.serial + 1), UpperBound: []byte{pendingRows + 1}}
	return each(s.db, unfolded, func(row, record []byte) error {
		clicks, err := click.DecodeClicks(record)
		s.pending.add(clicks)
		s.serial = binary.BigEndian.Uint64(row[1:])
		return err
	})
}

// AddClicks implements store.Clicks. A batch and the mark that it was seen are one atomic write.
func (s *clickStore) AddClicks(_ context.Context, batches ...click.Batch) error {
	s.disk.rush.notice(batches)
	if err := s.disk.checkRoom(); err != nil {
		return err
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.foldIfDue(); err != nil {
		return err
	}
	fresh, err := s.unseen(batches)
	if err != nil {
		return err
	}
	write := s.db.NewBatch()
	for _, batch := range fresh {
		s.record = click.AppendClicks(s.record[:0], batch.Clicks)
		s.serial++
		_ = write.Set(pendingKey(s.serial), s.record, nil)
		_ = write.Set(seenKey(batch.ID), nil, nil)
	}
	if err := commit(write, pebble.Sync); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, batch := range fresh {
		s.pending.add(batch.Clicks)
	}
	return nil
}

func (s *clickStore) unseen(batches []click.Batch) (fresh []click.Batch, err error) {
	for _, batch := range batches {
		seen, err := has(s.db, seenKey(batch.ID))
		if err != nil {
			return nil, err
		}
		if !seen && !slices.ContainsFunc(fresh, func(b click.Batch) bool { return b.ID == batch.ID }) {
			fresh = append(fresh, batch)
		}
	}
	return fresh, nil
}

// Rollups implements store.Clicks.
func (s *clickStore) Rollups(_ context.Context, key string, first, last rollup.Day, visit func(*rollup.Rollup)) error {
	if first > last {
		return nil
	}
	s.mu.RLock()
	recent, folded := [...][]click.Click{s.folding.of(key), s.pending.of(key)}, s.db.NewSnapshot()
	s.mu.RUnlock()
	defer folded.Close()

	for _, unfolded := range recent {
		for day, clicks := range runs(unfolded, dayOf) {
			if first <= day && day <= last {
				visit(rollup.Of(clicks))
			}
		}
	}
	var r rollup.Rollup
	bounds := &pebble.IterOptions{LowerBound: rollupKey(nil, key, first), UpperBound: rollupKey(nil, key, last+1)}
	return each(folded, bounds, func(_, record []byte) error {
		err := r.Decode(record)
		if err == nil {
			visit(&r)
		}
		return err
	})
}

func (s *clickStore) closeClicks() error {
	s.awaitFold()
	return s.db.Close()
}

func seenKey(id click.BatchID) []byte { return append([]byte{seenRows}, id[:]...) }

func pendingKey(serial uint64) []byte {
	return binary.BigEndian.AppendUint64([]byte{pendingRows}, serial)
}

func rollupKey(dst []byte, key string, day rollup.Day) []byte {
	return binary.BigEndian.AppendUint32(append(append(append(dst, rollupRows), key...), 0), uint32(max(day, 0)))
}
