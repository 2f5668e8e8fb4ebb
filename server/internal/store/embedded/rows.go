package embedded

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"github.com/pith-link/pith/internal/wire"
	"github.com/pith-link/pith/server/internal/store"
)

func rowKey(kind byte, name string) []byte {
	return append(append(make([]byte, 0, 1+len(name)), kind), name...)
}

// timelinePrefix starts the keys of one named list. The name's length keeps "ab" out of the range of "a".
func timelinePrefix(kind byte, list string) []byte { return wire.AppendString([]byte{kind}, list) }

func timelineKey(kind byte, list string, at time.Time, id string) []byte {
	return append(binary.BigEndian.AppendUint64(timelinePrefix(kind, list), uint64(at.UnixMicro())), id...)
}

// splitTimelineKey reads the part of a timelineKey after its prefix.
func splitTimelineKey(suffix []byte) (at time.Time, id string) {
	return time.UnixMicro(int64(binary.BigEndian.Uint64(suffix))).UTC(), string(suffix[8:])
}

// prefixRange bounds the keys that start with prefix, whose first byte is never 0xff.
func prefixRange(prefix []byte) *pebble.IterOptions {
	end := slices.Clone(prefix)
	for end[len(end)-1] == 0xff {
		end = end[:len(end)-1]
	}
	end[len(end)-1]++
	return &pebble.IterOptions{LowerBound: prefix, UpperBound: end}
}

// get reads a row, or returns store.ErrNotFound.
func get[T any](db *pebble.DB, key []byte, decode func([]byte) (T, error)) (value T, err error) {
	data, closer, err := db.Get(key)
	if errors.Is(err, pebble.ErrNotFound) {
		return value, store.ErrNotFound
	} else if err != nil {
		return value, err
	}
	defer closer.Close()
	return decode(data)
}

func has(db *pebble.DB, key []byte) (bool, error) {
	there, err := get(db, key, func([]byte) (bool, error) { return true, nil })
	if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return there, err
}

// each visits the rows in a range, in order.
func each(db pebble.Reader, bounds *pebble.IterOptions, visit func(key, value []byte) error) error {
	iter, err := db.NewIter(bounds)
	if err != nil {
		return err
	}
	for iter.First(); iter.Valid() && err == nil; iter.Next() {
		err = visit(iter.Key(), iter.Value())
	}
	return errors.Join(err, iter.Close())
}

// listDescending reads a page of the rows under a prefix, last first. decode gets each key without the prefix,
// which is also the cursor.
func listDescending[T any](
	db *pebble.DB, prefix []byte, page store.Page, decode func(suffix, value []byte) (T, error),
) (items []T, next store.Cursor, err error) {
	bounds := prefixRange(prefix)
	if page.After != nil {
		bounds.UpperBound = slices.Concat(prefix, page.After)
	}
	iter, err := db.NewIter(bounds)
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, iter.Close()) }()
	for iter.Last(); iter.Valid() && len(items) < page.Limit; iter.Prev() {
		suffix := iter.Key()[len(prefix):]
		item, err := decode(suffix, iter.Value())
		if err != nil {
			return nil, nil, err
		}
		if items = append(items, item); len(items) == page.Limit {
			next = bytes.Clone(suffix)
		}
	}
	if !iter.Valid() {
		next = nil
	}
	return items, next, nil
}

// commit ends a batch. Adding to a batch without an index never fails, so this is the only error to check.
// Pebble lets concurrent commits share one sync.
func commit(batch *pebble.Batch, durability *pebble.WriteOptions) error {
	defer batch.Close()
	if batch.Empty() {
		return nil
	}
	return batch.Commit(durability)
}

// failAll is the outcome of a call that failed as a whole.
func failAll[T any](n int, err error) []store.Result[T] {
	return slices.Repeat([]store.Result[T]{{Err: err}}, n)
}
