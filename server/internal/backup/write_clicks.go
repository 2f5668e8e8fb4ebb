package backup

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
	"github.com/pith-link/pith/server/internal/store"
)

// daysAtOnce bounds the rollups of one link that are in memory.
const daysAtOnce = 32

// rollups writes one rollup for each day that has clicks. A store may give a day in pieces, in any order, so the
// days of a range must all be held until it ends. One read does for most links; a busier one is read in parts.
func (w *writer) rollups(ctx context.Context, key string, first, last rollup.Day) error {
	var days []store.LinkRollup
	tooMany := false
	err := w.source.Rollups(ctx, key, first, last, func(piece *rollup.Rollup) {
		i := slices.IndexFunc(days, func(day store.LinkRollup) bool { return day.Rollup.Day == piece.Day })
		if tooMany = tooMany || i < 0 && len(days) == daysAtOnce; tooMany {
			return
		}
		if i < 0 {
			i, days = len(days), append(days, store.LinkRollup{Key: key, Rollup: &rollup.Rollup{Day: piece.Day}})
		}
		days[i].Rollup.Merge(piece)
	})
	switch {
	case err != nil || days == nil:
		return err
	case tooMany:
		for day := first; day <= last && err == nil; day += daysAtOnce {
			err = w.rollups(ctx, key, day, min(day+daysAtOnce-1, last))
		}
		return err
	}
	w.noteDays(days)
	return put(w, rollupRecord, appendRollup, days...)
}

func (w *writer) noteDays(days []store.LinkRollup) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, day := range days {
		w.clickedOn[day.Rollup.Day] = true
	}
}

// rawClicks gathers each day's clicks into batches, whose IDs let a restore be repeated.
func (w *writer) rawClicks(ctx context.Context) error {
	var gathered []click.Click
	flush := func() error {
		if len(gathered) == 0 {
			return nil
		}
		batch := click.Batch{ID: click.NewBatchID(w.takenAt), Clicks: gathered}
		gathered = gathered[:0]
		return cmp.Or(ctx.Err(), put(w, clicksRecord, appendClicks, batch))
	}
	for _, day := range slices.Sorted(maps.Keys(w.clickedOn)) {
		err := w.source.RawClicksOfDay(ctx, day, func(clicks []click.Click) error {
			for _, c := range clicks {
				if gathered = append(gathered, c); len(gathered) == click.MaxBatchSize {
					if err := flush(); err != nil {
						return err
					}
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return flush()
}
