package embedded

import (
	"context"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"github.com/pith-link/pith/internal/click"
)

const (
	// foldEvery keeps a quiet node from holding weeks of clicks, which each Stats would have to sum again.
	foldEvery = time.Hour
	// forgetEvery is how often old seen rows are deleted, which has a compaction rewrite the rest.
	forgetEvery = time.Hour
	// foldRest, to each part of work, spreads a fold over a third of the time that the next takes to come due at 35,000
	// clicks a second.
	foldRest = 6
)

// foldIfDue starts a fold in the background, where it can take its time. The caller holds s.writing.
func (s *clickStore) foldIfDue() error {
	if s.pending.bytes < maxPendingBytes && s.now().Sub(s.foldedAt) < foldEvery {
		s.hurry.Store(s.pending.bytes > maxPendingBytes/2)
		return nil
	}
	if err := s.setAside(); err != nil {
		return err
	}
	s.hurry.Store(false)
	s.background.Go(func() {
		if err := s.fold(); err != nil {
			s.disk.log.Error("can't fold clicks; they are kept for another try", "error", err)
		}
	})
	return nil
}

// foldNow is for the readers of raw rows, who are rare enough not to need a view of what is pending. It may dip
// into the disk's reserve, but only once: below the reserve no more clicks become pending.
func (s *clickStore) foldNow() error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.setAside(); err != nil {
		return err
	}
	return s.fold()
}

// setAside makes the pending clicks the next fold's, once the last fold has succeeded.
func (s *clickStore) setAside() error {
	s.awaitFold()
	if err := s.fold(); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.folding, s.pending = s.pending, s.folding
	s.foldUpTo, s.foldedAt = s.serial, s.now()
	return nil
}

func (s *clickStore) awaitFold() {
	s.hurry.Store(true)
	s.background.Wait()
}

// fold turns the clicks that were set aside into raw rows and rollups. Pebble takes those in atomically, with the mark
// of how far the pending rows are folded.
func (s *clickStore) fold() error {
	if len(s.folding.clicks) == 0 {
		return nil
	}
	tables, err := s.writeTables(&breather{ratio: foldRest, mustYield: func() bool { return s.disk.rush.isOn() && !s.hurry.Load() }})
	if err != nil {
		return err
	}
	s.mu.Lock()
	if err = s.db.Ingest(context.Background(), tables); err == nil {
		s.folding.reset()
	}
	s.mu.Unlock()
	if err != nil {
		return err
	}
	return s.deleteFolded()
}

// deleteFolded only frees space, and needs no sync: if it is lost, the next one covers the same rows.
func (s *clickStore) deleteFolded() error {
	write := s.db.NewBatch()
	_ = write.DeleteRange([]byte{pendingRows}, pendingKey(s.foldUpTo+1), nil)
	if s.foldedAt.Sub(s.forgotAt) >= forgetEvery {
		s.forgotAt = s.foldedAt
		_ = write.DeleteRange([]byte{seenRows}, seenKey(click.NewBatchID(s.foldedAt.Add(-2*click.MaxBatchAge))), nil)
	}
	if err := commit(write, pebble.NoSync); err != nil {
		return err
	}
	_, err := s.db.AsyncFlush() // with little to write, and the next fold's batches get a whole memtable
	return err
}
