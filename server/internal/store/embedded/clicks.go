package embedded

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
)

// The first byte of a key in the clicks database says what the row is. What passes through the memtable sorts side by
// side, from the newest seen row on: a flushed table that spanned older rows would have compactions rewrite them all.
const (
	seenRows    = 'b' // batch id -> nothing
	pendingRows = 'c' // batch id -> clicks
	foldedRow   = 'd' // there while the pending rows are folded, but not yet deleted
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

	writing sync.Mutex   // held by whoever adds or folds
	mu      sync.RWMutex // makes a reader's view of pending and of the database one view
	pending pendingClicks

	// These are guarded by writing.
	foldedAt, forgotAt time.Time
	record, rawRows    []byte
}

func openClicks(d disk, opts Options) (*clickStore, error) {
	s := &clickStore{options: d.options(), disk: d, skipRaw: opts.SkipRaw, now: opts.Now, foldedAt: opts.Now()}
	s.options.CacheSize = 96 << 20 // two memtables, and a busy link's year of rollups
	// A memtable has room for a fold's batches, so that they are deleted before they are ever flushed.
	s.options.MemTableSize = maxPendingBytes
	// Each fold's tables span all links, so a compaction rewrites as much for one fold as for several.
	s.options.L0CompactionThreshold, s.options.L0StopWritesThreshold = 24, 64
	s.options.Merger = rollupMerger()
	s.options.Levels[0].BlockSize = 32 << 10
	var err error
	if s.db, err = d.open("clicks", s.options); err != nil {
		return nil, err
	}
	if err := s.loadPending(); err != nil {
		return nil, errors.Join(err, s.db.Close())
	}
	return s, nil
}

func (s *clickStore) loadPending() error {
	switch folded, err := has(s.db, []byte{foldedRow}); {
	case err != nil:
		return err
	case folded:
		return s.deleteFolded()
	}
	return each(s.db, prefixRange([]byte{pendingRows}), func(_, record []byte) error {
		clicks, err := click.DecodeClicks(record)
		s.pending.add(clicks)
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
	if s.pending.full() || s.now().Sub(s.foldedAt) >= foldEvery {
		if err := s.fold(); err != nil {
			return err
		}
	}
	fresh, err := s.unseen(batches)
	if err != nil {
		return err
	}
	write := s.db.NewBatch()
	for _, batch := range fresh {
		s.record = click.AppendClicks(s.record[:0], batch.Clicks)
		_ = write.Set(batchKey(pendingRows, batch.ID), s.record, nil)
		_ = write.Set(batchKey(seenRows, batch.ID), nil, nil)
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
		seen, err := has(s.db, batchKey(seenRows, batch.ID))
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
	recent, folded := s.pending.of(key), s.db.NewSnapshot()
	s.mu.RUnlock()
	defer folded.Close()

	for day, clicks := range runs(recent, dayOf) {
		if first <= day && day <= last {
			visit(rollup.Of(clicks))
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

func batchKey(kind byte, id click.BatchID) []byte { return append([]byte{kind}, id[:]...) }

func rollupKey(dst []byte, key string, day rollup.Day) []byte {
	return binary.BigEndian.AppendUint32(append(append(append(dst, rollupRows), key...), 0), uint32(max(day, 0)))
}
