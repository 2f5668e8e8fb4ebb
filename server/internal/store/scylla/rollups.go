package scylla

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/pith-link/pith/server/internal/clicks/rollup"
	"github.com/pith-link/pith/server/internal/store"
)

const (
	daysPerEra = 1024
	// maxDayReads is how often a reader starts a day again because a fold got in between.
	maxDayReads = 8
	// foldAfterReading is how many marks and pieces make a reader ask for a fold.
	foldAfterReading = 16

	whereFoldedDay = ` WHERE key = ? AND era = ? AND day = ? AND restored = false`
)

func eraOf(day rollup.Day) int32 { return int32(day / daysPerEra) }

// foldedDay is a link's row for one day. The zero version means that there is none.
type foldedDay struct {
	version int64
	sum     *rollup.Rollup
	// absorbed is the pieces that the last fold added to sum. They may not have been emptied yet; all earlier ones have.
	absorbed []pieceID
}

func readFoldedDay(ctx context.Context, d *datacenter, key string, day rollup.Day) (folded foldedDay, err error) {
	type dayRow struct {
		Version          int64
		Rollup, Absorbed []byte
	}
	folded.sum = &rollup.Rollup{Day: day}
	row, err := selectOne[dayRow](ctx, d, cql(`SELECT version, rollup, absorbed FROM click_days`+whereFoldedDay, key, eraOf(day), day), nil)
	if err != nil || row.Version == 0 {
		return folded, err
	}
	folded.version = row.Version
	folded.absorbed, err = decodePieceIDs(row.Absorbed)
	if err = errors.Join(err, folded.sum.Decode(row.Rollup)); err != nil {
		return folded, fmt.Errorf("clicks of %s on %s: %w", key, day, err)
	}
	return folded, nil
}

// Rollups implements store.Clicks. It reads the marks first: a day without any has all its clicks in its row.
func (s *clickStore) Rollups(ctx context.Context, key string, first, last rollup.Day, visit func(*rollup.Rollup)) error {
	first, last = max(first, 0), min(last, rollup.DayOf(s.now())+4*daysPerEra) // so that an open range is a few partitions
	if first > last {
		return nil
	}
	marked, err := markedDays(ctx, s.db, key, firstSlot(first), firstSlot(last+1)-1)
	if err != nil {
		return err
	}
	var (
		mu       sync.Mutex
		isMarked = make(map[rollup.Day]bool, len(marked))
		unfolded int
	)
	err = inParallel(ctx, marked, func(ctx context.Context, _ int, day markedDay) error {
		sum, pieces, err := s.sumDay(ctx, key, day)
		mu.Lock()
		defer mu.Unlock()
		isMarked[day.day], unfolded = true, unfolded+len(day.marks)+pieces
		if err == nil && sum.Clicks() > 0 {
			visit(sum)
		}
		return err
	})
	if err != nil {
		return err
	}
	if unfolded >= foldAfterReading {
		s.foldSoon(key)
	}
	return s.eachDayRow(ctx, key, first, last, isMarked, visit)
}

// sumDay adds a day's pieces to its row. A fold in between could hide pieces from it, so it checks that none came.
func (s *clickStore) sumDay(ctx context.Context, key string, day markedDay) (sum *rollup.Rollup, pieces int, err error) {
	for range maxDayReads {
		folded, err := readFoldedDay(ctx, s.db, key, day.day)
		if err != nil {
			return nil, 0, err
		}
		pieces = 0
		fresh := &rollup.Rollup{Day: day.day} // merging takes time by the size of both, so the small are merged first
		err = eachPiece(ctx, s.db, key, day.marks, func(id pieceID, piece *rollup.Rollup) error {
			if !slices.Contains(folded.absorbed, id) {
				fresh.Merge(piece)
				pieces++
			}
			return nil
		})
		if err != nil {
			return nil, 0, err
		}
		version, err := selectOne[int64](ctx, s.db, cql(`SELECT version FROM click_days`+whereFoldedDay, key, eraOf(day.day), day.day), nil)
		if err != nil || version == folded.version {
			folded.sum.Merge(fresh)
			return folded.sum, pieces, err
		}
	}
	return nil, 0, fmt.Errorf("%w: the clicks of %s kept changing while they were read", store.ErrUnavailable, key)
}

// eachDayRow visits the restored rollups, and the folded ones of days that were not summed already.
func (s *clickStore) eachDayRow(
	ctx context.Context, key string, first, last rollup.Day, summed map[rollup.Day]bool, visit func(*rollup.Rollup),
) error {
	type dayRow struct {
		Day      rollup.Day
		Restored bool
		Rollup   []byte
	}
	var r rollup.Rollup
	read := cql(`SELECT day, restored, rollup FROM click_days WHERE key = ? AND era IN ? AND day >= ? AND day <= ?`,
		key, numbers(eraOf(first), eraOf(last)), first, last)
	return eachRow(ctx, s.db, read, largeRows, func(row dayRow) error {
		if summed[row.Day] && !row.Restored {
			return nil
		}
		if err := r.Decode(row.Rollup); err != nil {
			return fmt.Errorf("clicks of %s on %s: %w", key, row.Day, err)
		}
		visit(&r)
		return nil
	})
}

// PutRollups implements store.Restorer. Restored rollups have rows of their own, which need no Paxos.
func (s *clickStore) PutRollups(ctx context.Context, rollups ...store.LinkRollup) error {
	writes := make([]statement, len(rollups))
	for i, r := range rollups {
		writes[i] = cql(`UPDATE click_days SET rollup = ? WHERE key = ? AND era = ? AND day = ? AND restored = true`,
			r.Rollup.Append(nil), r.Key, eraOf(r.Rollup.Day), r.Rollup.Day)
	}
	return s.db.execAll(ctx, writes)
}
