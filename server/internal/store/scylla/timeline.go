package scylla

import (
	"context"
	"hash/crc32"
	"hash/maphash"
	"math"
	"sync/atomic"
	"time"
)

// A timeline is a list in order of time, of any length. Its items are partitioned by a span of time, and within that
// by a hash of their IDs, since an import can give a million the same instant. An index names the partitions that are
// in use, by era, and its root names the eras. So a quiet list is read as cheaply as a busy one.
const (
	spanBits = 29 // a span is 2^29 microseconds: 9 minutes
	eraBits  = 11 // an era is 2^11 spans: 13 days
	shards   = 32

	rootEra = math.MinInt64 // the index partition whose rows hold eras in place of spans
)

// item is a row of a timeline.
type item struct {
	Timeline string
	At       int64
	ID       string
	Data     []byte

	written time.Time // the timestamp of its write or removal; the driver's clock gives it if zero
}

// dated is the clause that gives a write the item's timestamp, and the values that it takes.
func (i item) dated() (clause string, values []any) {
	if i.written.IsZero() {
		return "", nil
	}
	return " USING TIMESTAMP ?", []any{i.written.UnixMicro()}
}

// indexRow names a partition of items, or in the root a partition of the index.
type indexRow struct {
	timeline  string
	era, span int64
	shard     int8
}

func (i item) partition() indexRow {
	span := i.At >> spanBits
	return indexRow{i.Timeline, span >> eraBits, span, int8(crc32.ChecksumIEEE([]byte(i.ID)) % shards)}
}

type timelines struct {
	db  *datacenter
	now func() time.Time

	// indexed has the hashes of index rows that this node wrote lately, so that a busy owner's are not rewritten,
	// in the same two partitions, with every link.
	indexed [1 << 12]atomic.Uint64
	seed    maphash.Seed
}

func newTimelines(db *datacenter, now func() time.Time) *timelines {
	return &timelines{db: db, now: now, seed: maphash.MakeSeed()}
}

// add stores items. It always rewrites their index rows, which is what keeps those from being pruned.
func (t *timelines) add(ctx context.Context, items []item) error {
	statements, _ := insertsOf(items, func(indexRow) bool { return false })
	return t.db.execAll(ctx, statements)
}

// addForGood is add for timelines that are never pruned, and whose items are small.
func (t *timelines) addForGood(ctx context.Context, items []item) error {
	memory := func(row indexRow) (*atomic.Uint64, uint64) {
		hash := maphash.Comparable(t.seed, row)
		return &t.indexed[hash%uint64(len(t.indexed))], hash
	}
	statements, written := insertsOf(items, func(row indexRow) bool {
		place, hash := memory(row)
		return place.Load() == hash
	})
	if err := t.db.execAll(ctx, statements); err != nil {
		return err
	}
	for _, row := range written {
		place, hash := memory(row)
		place.Store(hash)
	}
	return nil
}

// insertsOf gives the writes of items, and of those of their index rows that are needed.
func insertsOf(items []item, isIndexed func(indexRow) bool) (statements []statement, written []indexRow) {
	byPartition := map[indexRow][]statement{}
	for _, i := range withoutRepeats(items) {
		byPartition[i.partition()] = append(byPartition[i.partition()], i.insert())
	}
	for _, inserts := range byPartition {
		statements = append(statements, inserts...)
	}
	for row := range indexRowsOf(items) {
		if !isIndexed(row) {
			written, statements = append(written, row), append(statements, row.insert())
		}
	}
	return statements, written
}

// addToIndex makes room for items that the caller inserts itself.
func (t *timelines) addToIndex(ctx context.Context, items []item) error {
	var statements []statement
	for row := range indexRowsOf(items) {
		statements = append(statements, row.insert())
	}
	return t.db.execAll(ctx, statements)
}

func indexRowsOf(items []item) map[indexRow]bool {
	rows := map[indexRow]bool{}
	for _, i := range items {
		p := i.partition()
		rows[p], rows[indexRow{p.timeline, rootEra, p.era, 0}] = true, true
	}
	return rows
}

func (row indexRow) insert() statement {
	return cql(`UPDATE timeline_index SET used = true WHERE timeline = ? AND era = ? AND span = ? AND shard = ?`,
		row.timeline, row.era, row.span, row.shard)
}

func (i item) insert() statement {
	p := i.partition()
	insert := cql(`INSERT INTO timeline_items (timeline, span, shard, at, id) VALUES (?, ?, ?, ?, ?)`,
		p.timeline, p.span, p.shard, i.At, i.ID)
	if i.Data != nil {
		insert = cql(`INSERT INTO timeline_items (timeline, span, shard, at, id, data) VALUES (?, ?, ?, ?, ?, ?)`,
			append(insert.values, i.Data)...)
	}
	using, timestamp := i.dated()
	return cql(insert.text+using, append(insert.values, timestamp...)...)
}

// withoutRepeats keeps the last item of each identity: the writes of a batch share a timestamp, and have no order.
func withoutRepeats(items []item) map[identityOfItem]item {
	last := make(map[identityOfItem]item, len(items))
	for _, i := range items {
		last[identityOfItem{i.Timeline, i.At, i.ID}] = i
	}
	return last
}

type identityOfItem struct {
	timeline string
	at       int64
	id       string
}

func (t *timelines) remove(ctx context.Context, items []item) error {
	statements := make([]statement, len(items))
	for n, i := range items {
		p := i.partition()
		using, timestamp := i.dated()
		statements[n] = cql(`DELETE FROM timeline_items`+using+` WHERE timeline = ? AND span = ? AND shard = ? AND at = ? AND id = ?`,
			append(timestamp, p.timeline, p.span, p.shard, i.At, i.ID)...)
	}
	return t.db.execAll(ctx, statements)
}
