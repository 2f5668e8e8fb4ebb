package scylla

import (
	"context"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/internal/wire"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
	"github.com/pith-link/pith/server/internal/store"
)

// rawCursor is a click of a row of a slot.
type rawCursor struct {
	slot  slot
	place string
	index int
}

func (c rawCursor) encode() store.Cursor {
	return binary.AppendUvarint(wire.AppendString(binary.AppendUvarint(nil, uint64(c.slot)), c.place), uint64(c.index))
}

// rawPage gathers the clicks from first to just before end.
type rawPage struct {
	first, end int64
	limit      int
	found      []click.Click
	next       store.Cursor
}

var errPageFull = errors.New("the page is full")

// RawClicks implements store.Clicks.
func (s *clickStore) RawClicks(ctx context.Context, key string, from, to time.Time, page store.Page) ([]click.Click, store.Cursor, error) {
	p := rawPage{first: max(from.UnixMilli(), s.firstRawDay().Start().UnixMilli()), end: to.UnixMilli(), limit: page.Limit}
	if s.rawLife == 0 || p.first >= p.end {
		return nil, nil, nil
	}
	start := rawCursor{slot: slotOf(p.first)}
	if page.After != nil {
		r := wire.NewReader(page.After)
		if start = (rawCursor{slot(r.Uvarint()), r.Text(), int(r.Uvarint())}); r.Finish() != nil {
			return nil, nil, r.Finish()
		}
	}
	slots, err := s.clickedSlots(ctx, key, start.slot, slotOf(p.end-1))
	if err != nil {
		return nil, nil, err
	}
	for n, at := range slots {
		if at != start.slot {
			start = rawCursor{slot: at}
		}
		if n == maxRawSlots {
			return p.found, start.encode(), nil
		}
		read := cql(`SELECT place, clicks FROM raw_clicks WHERE key = ? AND slot = ? AND place >= ?`, key, at, start.place)
		err := eachRow(ctx, s.db, read, largeRows, func(row rawRow) error { return p.take(row, start) })
		if errors.Is(err, errPageFull) {
			break
		} else if err != nil {
			return nil, nil, err
		}
	}
	return p.found, p.next, nil
}

func (p *rawPage) take(row rawRow, start rawCursor) error {
	clicks, err := click.DecodeClicks(row.Clicks)
	for i, c := range clicks {
		if c.UnixMilli < p.first || c.UnixMilli >= p.end || string(row.Place) == start.place && i < start.index {
			continue
		}
		if len(p.found) >= p.limit {
			p.next = rawCursor{start.slot, string(row.Place), i}.encode()
			return errPageFull
		}
		p.found = append(p.found, c)
	}
	return err
}

// clickedSlots lists, in order, the slots that are worth reading: the rollups know which quarter-hours had clicks.
func (s *clickStore) clickedSlots(ctx context.Context, key string, first, last slot) ([]slot, error) {
	clicked := map[slot]bool{}
	err := s.Rollups(ctx, key, first.day(), last.day(), func(r *rollup.Rollup) {
		for _, dimension := range []rollup.Dimension{rollup.Bot, rollup.Device} {
			for count := range r.Counts(dimension) {
				for at := max(first, slotOf(count.Quarter.Start().UnixMilli())); at <= last && at.quarter() == count.Quarter; at++ {
					clicked[at] = true
				}
			}
		}
	})
	return slices.Sorted(maps.Keys(clicked)), err
}
