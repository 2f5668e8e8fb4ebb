// Package scanqueue keeps the keys that await a scan on a node's own disk, first in, first out. It is not in the
// store, because a queue is a poor load for ScyllaDB, and each node scans what it made.
package scanqueue

import (
	"encoding/binary"
	"errors"
	"fmt"
	"sync"

	"github.com/cockroachdb/pebble/v2"
)

// Capacity is over a quarter of an hour of creates at the design's average rate.
const Capacity = 1_000_000

// ErrFull means that keys were not queued.
var ErrFull = errors.New("the scan queue is full")

// Queue has any number of producers and one consumer. A row is a position, big-endian, and a link's key.
type Queue struct {
	db         *pebble.DB
	mu         sync.Mutex
	head, tail uint64
}

// Open opens the queue in dir, making it if need be.
func Open(dir string) (*Queue, error) {
	db, err := pebble.Open(dir, &pebble.Options{FormatMajorVersion: pebble.FormatTableFormatV6, Logger: quiet{pebble.DefaultLogger}})
	if err != nil {
		return nil, fmt.Errorf("opening the scan queue in %s: %w", dir, err)
	}
	q := &Queue{db: db}
	rows, err := db.NewIter(nil)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	if rows.First() {
		q.head = binary.BigEndian.Uint64(rows.Key())
		rows.Last()
		q.tail = binary.BigEndian.Uint64(rows.Key()) + 1
	}
	return q, rows.Close()
}

// Len is how many keys wait.
func (q *Queue) Len() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return int(q.tail - q.head)
}

// Push adds keys durably, or none of them.
func (q *Queue) Push(keys []string) error {
	if err := q.append(keys); err != nil {
		return err
	}
	return q.db.LogData(nil, pebble.Sync) // outside the lock, so that callers share a sync
}

func (q *Queue) append(keys []string) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if int(q.tail-q.head)+len(keys) > Capacity {
		return ErrFull
	}
	batch := q.db.NewBatch()
	defer batch.Close()
	for _, key := range keys {
		_ = batch.Set(row(q.tail), []byte(key), nil)
		q.tail++
	}
	return batch.Commit(pebble.NoSync)
}

// Consume calls use with up to limit of the oldest keys, perhaps none, and removes them if it succeeds.
func (q *Queue) Consume(limit int, use func(keys []string) error) error {
	first := q.head // only the consumer writes it
	end := first + uint64(min(limit, q.Len()))
	rows, err := q.db.NewIter(&pebble.IterOptions{LowerBound: row(first), UpperBound: row(end)})
	if err != nil {
		return err
	}
	var keys []string
	done := q.db.NewBatch()
	defer done.Close()
	for rows.First(); rows.Valid(); rows.Next() {
		keys = append(keys, string(rows.Value()))
		_ = done.Delete(rows.Key(), nil)
	}
	if err := errors.Join(rows.Close(), use(keys)); err != nil {
		return err
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.head = end
	return done.Commit(pebble.NoSync) // at worst a link is scanned twice
}

// Close closes the queue. No call may be in progress.
func (q *Queue) Close() error { return q.db.Close() }

func row(position uint64) []byte { return binary.BigEndian.AppendUint64(nil, position) }

type quiet struct{ pebble.Logger }

func (quiet) Infof(string, ...any) {}
