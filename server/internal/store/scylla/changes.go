package scylla

import (
	"context"
	"slices"
	"time"

	"github.com/pith-link/pith/server/internal/store"
)

const (
	// changeSlot is the time that a partition of the change log covers.
	changeSlot = 10 * time.Second
	// maxChangeLead is how far ahead of the reader's clock a change is looked for.
	maxChangeLead = time.Minute
)

func changeSlotOf(t time.Time) int64 { return t.UnixMicro() / changeSlot.Microseconds() }

// NoteChanges implements store.ChangeLog.
func (s *Store) NoteChanges(ctx context.Context, changes ...store.Change) error {
	notes := make([]statement, len(changes))
	for i, c := range changes {
		notes[i] = cql(`INSERT INTO changes (slot, at, kind, id) VALUES (?, ?, ?, ?) USING TTL ?`,
			changeSlotOf(c.At), c.At.UnixMicro(), int8(c.Kind), c.ID, ttl(store.ChangeLife))
	}
	return s.db.execAll(ctx, notes)
}

// ChangesSince implements store.ChangeLog.
func (s *Store) ChangesSince(ctx context.Context, since time.Time, limit int) (changes []store.Change, err error) {
	type changeRow struct {
		At   int64
		Kind int8
		ID   string
	}
	now := s.now()
	first := max(changeSlotOf(since), changeSlotOf(now.Add(-store.ChangeLife)))
	for slots := range slices.Chunk(numbers(first, changeSlotOf(now.Add(maxChangeLead))), maxInList) {
		if len(changes) >= limit {
			break
		}
		read := cql(`SELECT at, kind, id FROM changes WHERE slot IN ? AND at >= ? LIMIT ?`, slots, since.UnixMicro(), limit-len(changes))
		err := eachRow(ctx, s.db, read, smallRows, func(row changeRow) error {
			changes = append(changes, store.Change{Kind: store.ChangeKind(row.Kind), ID: row.ID, At: instant(&row.At)})
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return changes, nil
}
