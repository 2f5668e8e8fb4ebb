package embedded

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"

	"github.com/cockroachdb/pebble/v2"

	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/internal/wire"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
	"github.com/pith-link/pith/server/internal/keygen"
	"github.com/pith-link/pith/server/internal/store"
)

// Counters implements store.Restorer. Other regions' counters came with a restore, and are kept for the next one.
func (s *Store) Counters(context.Context) (counters store.Counters, err error) {
	for region := range counters {
		if counters[region], err = s.readCounter(keygen.Region(region)); err != nil {
			return counters, err
		}
	}
	return counters, nil
}

// PutCounter implements store.Restorer.
func (s *Store) PutCounter(_ context.Context, region keygen.Region, counter keygen.Counter) error {
	return s.db.Set(counterKey(region), wire.AppendTime(binary.AppendUvarint(nil, counter.Next), counter.PaidUntil), pebble.Sync)
}

// PutRollups implements store.Restorer.
func (s *clickStore) PutRollups(_ context.Context, rollups ...store.LinkRollup) error {
	if err := s.disk.checkRoom(); err != nil {
		return err
	}
	write := s.db.NewBatch()
	var row, record []byte
	for _, r := range rollups {
		row, record = rollupKey(row[:0], r.Key, r.Rollup.Day), r.Rollup.Append(record[:0])
		_ = write.Set(row, record, nil)
	}
	return commit(write, pebble.Sync)
}

// PutRawClicks implements store.Restorer. The rows' keys follow from the batch, so a repeat overwrites them.
func (s *clickStore) PutRawClicks(_ context.Context, batches ...click.Batch) error {
	if err := s.disk.checkRoom(); err != nil || s.skipRaw {
		return err
	}
	write := s.db.NewBatch()
	for _, batch := range batches {
		clicks := slices.Clone(batch.Clicks)
		slices.SortStableFunc(clicks, func(a, b click.Click) int {
			return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.UnixMilli, b.UnixMilli))
		})
		raw := rawRowSet{unique: binary.BigEndian.Uint64(batch.ID[8:]), byQuarter: map[rollup.Quarter][]byte{}}
		for _, ofLink := range runs(clicks, func(c *click.Click) string { return c.Key }) {
			raw.add(ofLink)
		}
		for _, encoded := range raw.byQuarter {
			for rows := wire.NewReader(encoded); rows.More(); {
				_ = write.Set(rows.Bytes(), rows.Bytes(), nil)
			}
		}
	}
	return commit(write, pebble.Sync)
}
