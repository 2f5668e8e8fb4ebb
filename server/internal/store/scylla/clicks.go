package scylla

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
)

// slot counts five-minute periods since 1970.
type slot int32

const (
	slotMillis  = int64(5 * time.Minute / time.Millisecond)
	slotsPerDay = 288
)

func slotOf(unixMilli int64) slot      { return slot(unixMilli / slotMillis) }
func firstSlot(day rollup.Day) slot    { return slot(day) * slotsPerDay }
func (s slot) day() rollup.Day         { return rollup.Day(s / slotsPerDay) }
func (s slot) quarter() rollup.Quarter { return rollup.QuarterOf(int64(s) * slotMillis) }

// clickStore implements store.Clicks.
//
// Adding reads nothing and takes no Paxos round. What a batch holds of one link and slot is written as a piece, under
// the batch's ID, so a second delivery overwrites the first; a mark then says that the slot has pieces. Readers sum a
// day's row and its pieces. In the background, folds move pieces into their day's row, so that there are never many.
type clickStore struct {
	db      *datacenter
	regions *regions
	rawLife time.Duration
	now     func() time.Time
	log     *slog.Logger
	toFold  chan string // keys
}

func newClickStore(db *datacenter, r *regions, opts Options) *clickStore {
	return &clickStore{db: db, regions: r, rawLife: opts.RawClickLife, now: opts.Now, log: opts.Log, toFold: make(chan string, maxFoldsWaiting)}
}

// linkSlot is the key of a partition of pieces, or of raw clicks.
type linkSlot struct {
	key  string
	slot slot
}

// group is the clicks that a batch has for one partition, oldest first.
type group struct {
	linkSlot
	batch  click.BatchID
	clicks []click.Click
}

// groupsOf splits batches by slot and by keyOf, and puts the groups of a partition next to each other.
func groupsOf(batches []click.Batch, keyOf func(click.BatchID, *click.Click) string) (groups []group) {
	seen := make(map[click.BatchID]bool, len(batches))
	for _, batch := range batches {
		if seen[batch.ID] {
			continue
		}
		seen[batch.ID] = true
		split := map[linkSlot][]click.Click{}
		for i := range batch.Clicks {
			c := &batch.Clicks[i]
			partition := linkSlot{keyOf(batch.ID, c), slotOf(c.UnixMilli)}
			split[partition] = append(split[partition], *c)
		}
		for partition, clicks := range split {
			slices.SortStableFunc(clicks, func(a, b click.Click) int { return cmp.Compare(a.UnixMilli, b.UnixMilli) })
			groups = append(groups, group{partition, batch.ID, clicks})
		}
	}
	slices.SortFunc(groups, func(a, b group) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.slot, b.slot)) })
	return groups
}

func ownKey(_ click.BatchID, c *click.Click) string { return c.Key }

// AddClicks implements store.Clicks. Marks are written last, so that whoever sees one can count on its pieces.
func (s *clickStore) AddClicks(ctx context.Context, batches ...click.Batch) error {
	var (
		builder rollup.Builder
		piece   rollup.Rollup
		groups  = groupsOf(batches, ownKey)
		writes  = s.rawWrites(batches, groups)
		marks   = make(map[linkSlot]statement, len(groups))
	)
	for _, g := range groups {
		builder.Build(&piece, g.clicks)
		writes = append(writes, cql(`UPDATE click_pieces USING TIMESTAMP ? SET rollup = ? WHERE key = ? AND slot = ? AND batch_id = ?`,
			pieceTimestamp, piece.Append(nil), g.key, g.slot, g.batch[:]))
		marks[g.linkSlot] = cql(`UPDATE click_marks SET marked = true WHERE key = ? AND slot = ? AND region = ?`, g.key, g.slot, s.regions.own)
	}
	if err := s.db.execAll(ctx, writes); err != nil {
		return err
	}
	if err := s.db.execAll(ctx, slices.Collect(maps.Values(marks))); err != nil {
		return err
	}
	for _, g := range groups {
		if rand.N(piecesPerFold) == 0 {
			s.foldSoon(g.key)
		}
	}
	return nil
}
