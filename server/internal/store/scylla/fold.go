package scylla

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/pith-link/pith/server/internal/clicks/rollup"
)

const (
	// piecesPerFold is how many pieces a link gathers between folds, on average. Each piece has that chance to set one
	// off, so no node needs to remember anything about a link, and one that is rarely clicked costs nothing.
	piecesPerFold = 64
	// maxFoldPieces bounds the list of absorbed pieces in a day's row.
	maxFoldPieces = 2048

	folders         = 4
	maxFoldsWaiting = 1024

	// markSettles covers the differences between nodes' clocks: no mark is still to come with a timestamp this old.
	markSettles = 2 * time.Minute
)

// foldSoon asks for a fold. If too many are waiting, a later click or reader will ask again.
func (s *clickStore) foldSoon(key string) {
	select {
	case s.toFold <- key:
	default:
	}
}

func (s *clickStore) keepFolding(ctx context.Context) {
	for failing := false; ; {
		select {
		case key := <-s.toFold:
			err := s.fold(ctx, key)
			if err != nil && !failing && ctx.Err() == nil {
				s.log.Warn("can't fold clicks; they are counted, but slower to read", "error", err)
			}
			failing = err != nil
		case <-ctx.Done():
			return
		}
	}
}

// fold moves a link's pieces into its days' rows. It may stop at any point, and race with other folds.
// All folds are decided in the first region, since LOCAL_SERIAL orders the writes of one datacenter only.
func (s *clickStore) fold(ctx context.Context, key string) error {
	decider, err := s.regions.reach(ctx, 0)
	if err != nil {
		return err
	}
	settled := s.now().Add(-markSettles)
	days, err := markedDays(ctx, s.db, key, 0, math.MaxInt32)
	if err != nil {
		return err
	}
	for _, day := range days {
		for more := true; more; {
			if more, err = foldDay(ctx, decider, key, day); err != nil {
				return err
			}
		}
		if err := s.unmark(ctx, key, day.marks, settled); err != nil {
			return err
		}
	}
	return nil
}

var errFoldFull = errors.New("the fold has all the pieces that it can take")

// foldDay adds pieces to a day's row if no other fold has changed it meanwhile, and then empties them.
func foldDay(ctx context.Context, d *datacenter, key string, day markedDay) (more bool, err error) {
	folded, err := readFoldedDay(ctx, d, key, day.day)
	if err != nil {
		return false, err
	}
	// The last fold may have stopped short of this, and the row is about to forget which pieces it took.
	if err := emptyPieces(ctx, d, key, folded.absorbed); err != nil {
		return false, err
	}
	var taken []pieceID
	fresh := &rollup.Rollup{Day: day.day}
	err = eachPiece(ctx, d, key, day.marks, func(id pieceID, piece *rollup.Rollup) error {
		if len(taken) == maxFoldPieces {
			return errFoldFull
		}
		fresh.Merge(piece)
		taken = append(taken, id)
		return nil
	})
	if more = errors.Is(err, errFoldFull); err != nil && !more || len(taken) == 0 {
		return false, err
	}
	folded.sum.Merge(fresh)
	applied, _, err := execIf[struct{ Version int64 }](ctx, d, folded.successor(key, taken))
	if err != nil || !applied {
		return false, err
	}
	return more, emptyPieces(ctx, d, key, taken)
}

// successor writes the row's next version, whose sum has taken in some pieces.
func (f foldedDay) successor(key string, taken []pieceID) statement {
	values := []any{f.version + 1, f.sum.Append(nil), encodePieceIDs(taken), key, eraOf(f.sum.Day), f.sum.Day}
	if f.version == 0 {
		return cql(`INSERT INTO click_days (version, rollup, absorbed, key, era, day, restored) VALUES (?, ?, ?, ?, ?, ?, false) IF NOT EXISTS`, values...)
	}
	return cql(`UPDATE click_days SET version = ?, rollup = ?, absorbed = ?`+whereFoldedDay+` IF version = ?`, append(values, f.version)...)
}

// unmark drops the settled marks of slots that have no pieces left. Only the region that wrote a mark is sure to have
// its pieces. Each deletion is dated like the mark that was read, and so loses to any mark written since.
func (s *clickStore) unmark(ctx context.Context, key string, marks []mark, settled time.Time) error {
	var candidates []mark
	for _, m := range marks {
		if m.Region == int8(s.regions.own) && m.Written < settled.UnixMicro() {
			candidates = append(candidates, m)
		}
	}
	hasPieces := map[slot]bool{}
	err := eachPiece(ctx, s.db, key, candidates, func(id pieceID, _ *rollup.Rollup) error {
		hasPieces[id.slot] = true
		return nil
	})
	if err != nil {
		return err
	}
	var deletions []statement
	for _, m := range candidates {
		if !hasPieces[m.Slot] {
			deletions = append(deletions, cql(`DELETE FROM click_marks USING TIMESTAMP ? WHERE key = ? AND slot = ? AND region = ?`,
				m.Written, key, m.Slot, m.Region))
		}
	}
	return s.db.execAll(ctx, deletions)
}
