package embedded

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
	"github.com/pith-link/pith/server/internal/store"
)

// maxRawSteps bounds the rows and seeks of one page. It covers a month of quarter-hours.
const maxRawSteps = 8192

// RawClicks implements store.Clicks. A cursor is an index into a row's clicks, and that row's key.
func (s *clickStore) RawClicks(
	_ context.Context, key string, from, to time.Time, page store.Page,
) (found []click.Click, next store.Cursor, err error) {
	first, end := max(from.UnixMilli(), 0), to.UnixMilli()
	if first >= end {
		return nil, nil, nil
	}
	if err := s.foldFor(key, page); err != nil {
		return nil, nil, err
	}
	iter, err := s.db.NewIter(&pebble.IterOptions{UpperBound: quarterPrefix(nil, rollup.QuarterOf(end-1)+1)})
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, iter.Close()) }()

	start, skip := rawKey(nil, rollup.QuarterOf(first), key, first), 0
	if page.After != nil {
		start, skip = page.After[2:], int(binary.BigEndian.Uint16(page.After))
	}
	cursor := func(index int) store.Cursor {
		return append(binary.BigEndian.AppendUint16(nil, uint16(index)), iter.Key()...)
	}
	for steps, valid := 0, iter.SeekGE(start); valid; steps, skip = steps+1, 0 {
		if steps == maxRawSteps {
			return found, cursor(0), nil
		}
		if ahead := nextRowOf(key, iter.Key()); ahead != nil {
			valid = iter.SeekGE(ahead)
			continue
		}
		clicks, err := click.DecodeClicks(iter.Value())
		if err != nil {
			return nil, nil, err
		}
		for i := skip; i < len(clicks); i++ {
			if clicks[i].UnixMilli < first || clicks[i].UnixMilli >= end {
				continue
			}
			if len(found) == page.Limit {
				return found, cursor(i), nil
			}
			found = append(found, clicks[i])
		}
		valid = iter.Next()
	}
	return found, nil, nil
}

// foldFor folds before the first page of a link that has clicks pending.
func (s *clickStore) foldFor(key string, page store.Page) error {
	s.mu.RLock()
	pending := s.pending.has(key) || s.folding.has(key)
	s.mu.RUnlock()
	if !pending || page.After != nil {
		return nil
	}
	return s.foldNow()
}

// nextRowOf says where a link's next raw rows could be, or nil if row is one of them.
func nextRowOf(key string, row []byte) []byte {
	quarter := rollup.Quarter(binary.BigEndian.Uint32(row[1:]))
	switch prefix := linkPrefix(nil, quarter, key); {
	case bytes.HasPrefix(row, prefix):
		return nil
	case bytes.Compare(row, prefix) < 0:
		return prefix
	default:
		return linkPrefix(nil, quarter+1, key)
	}
}

// RawClicksOfDay implements store.Clicks.
func (s *clickStore) RawClicksOfDay(_ context.Context, day rollup.Day, visit func([]click.Click) error) error {
	if err := s.foldNow(); err != nil {
		return err
	}
	bounds := &pebble.IterOptions{
		LowerBound: quarterPrefix(nil, day.FirstQuarter()),
		UpperBound: quarterPrefix(nil, (day + 1).FirstQuarter()),
	}
	return each(s.db, bounds, func(_, record []byte) error {
		clicks, err := click.DecodeClicks(record)
		if err != nil {
			return err
		}
		return visit(clicks)
	})
}

// ForgetRawClicks implements store.Clicks. It frees space, so it works on a full disk too.
func (s *clickStore) ForgetRawClicks(_ context.Context, before rollup.Day) error {
	err := s.foldNow()
	return errors.Join(err, s.db.DeleteRange([]byte{rawRows}, quarterPrefix(nil, max(before, 0).FirstQuarter()), pebble.Sync))
}

func quarterPrefix(dst []byte, quarter rollup.Quarter) []byte {
	return binary.BigEndian.AppendUint32(append(dst, rawRows), uint32(quarter))
}

func linkPrefix(dst []byte, quarter rollup.Quarter, key string) []byte {
	return append(append(quarterPrefix(dst, quarter), key...), 0)
}

func rawKey(dst []byte, quarter rollup.Quarter, key string, unixMilli int64) []byte {
	return binary.BigEndian.AppendUint32(linkPrefix(dst, quarter, key), uint32(unixMilli-quarter.Start().UnixMilli()))
}
