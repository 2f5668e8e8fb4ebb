package scylla

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
)

// Raw clicks are kept twice: under their link's key, and by whole batches under one of a few names that no key can
// have. The second copy costs one row a batch, and lets a day be read without a scan of the table.
const (
	dayShards = 8
	// maxRawSlots bounds the partitions that one page reads.
	maxRawSlots = 512
)

func dayShard(n byte) string { return fmt.Sprint("*", n%dayShards) }

// rawWrites stores batches, whose groups by link are given.
func (s *clickStore) rawWrites(batches []click.Batch, byLink []group) (writes []statement) {
	if s.rawLife == 0 {
		return nil
	}
	whole := groupsOf(batches, func(id click.BatchID, _ *click.Click) string { return dayShard(id[len(id)-1]) })
	now, longest := s.now(), s.rawLife+48*time.Hour // a click from the far future must not ask for more
	for _, g := range slices.Concat(byLink, whole) {
		if life := (g.slot.day() + 1).Start().Add(s.rawLife).Sub(now); life > 0 {
			place := append(binary.BigEndian.AppendUint32(nil, uint32(g.clicks[0].UnixMilli%slotMillis)), g.batch[:]...)
			writes = append(writes, cql(`UPDATE raw_clicks USING TTL ? SET clicks = ? WHERE key = ? AND slot = ? AND place = ?`,
				ttl(min(life, longest)), click.AppendClicks(nil, g.clicks), g.key, g.slot, place))
		}
	}
	return writes
}

// PutRawClicks implements store.Restorer.
func (s *clickStore) PutRawClicks(ctx context.Context, batches ...click.Batch) error {
	return s.db.execAll(ctx, s.rawWrites(batches, groupsOf(batches, ownKey)))
}

// ForgetRawClicks implements store.Clicks. They expire by themselves.
func (*clickStore) ForgetRawClicks(context.Context, rollup.Day) error { return nil }

// firstRawDay is the earliest day whose raw clicks have not expired.
func (s *clickStore) firstRawDay() rollup.Day { return rollup.DayOf(s.now().Add(-s.rawLife)) }

type rawRow struct{ Place, Clicks []byte }

// RawClicksOfDay implements store.Clicks.
func (s *clickStore) RawClicksOfDay(ctx context.Context, day rollup.Day, visit func([]click.Click) error) error {
	if day < s.firstRawDay() {
		return nil
	}
	for shard := range byte(dayShards) {
		for slots := range slices.Chunk(numbers(firstSlot(day), firstSlot(day+1)-1), maxInList) {
			read := cql(`SELECT place, clicks FROM raw_clicks WHERE key = ? AND slot IN ?`, dayShard(shard), slots)
			err := eachRow(ctx, s.db, read, largeRows, func(row rawRow) error {
				clicks, err := click.DecodeClicks(row.Clicks)
				if err != nil {
					return fmt.Errorf("raw clicks of %s: %w", day, err)
				}
				return visit(clicks)
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}
