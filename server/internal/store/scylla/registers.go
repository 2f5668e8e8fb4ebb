package scylla

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/pith-link/pith/server/internal/store"
)

// register is a named value, kept as JSON, that only conditional writes change.
type register[T any] struct {
	db       *datacenter
	keyspace string
	name     string
}

// revision is a register's value as it was stored. It is nil before the first write.
type revision []byte

func (r register[T]) selection() statement {
	return cql(fmt.Sprintf(`SELECT value FROM %q.registers WHERE name = ?`, r.keyspace), r.name)
}

// read returns the zero value for a register that was never written.
func (r register[T]) read(ctx context.Context) (T, revision, error) {
	return r.readBy(ctx, r.selection())
}

func (r register[T]) readBy(ctx context.Context, s statement) (value T, stored revision, err error) {
	stored, err = selectOne[[]byte](ctx, r.db, s, store.ErrNotFound)
	if errors.Is(err, store.ErrNotFound) {
		return value, nil, nil
	} else if err != nil {
		return value, nil, err
	}
	return r.decode(stored)
}

func (r register[T]) decode(stored revision) (value T, _ revision, err error) {
	if err := json.Unmarshal(stored, &value); err != nil {
		return value, nil, fmt.Errorf("register %s: %w", r.name, err)
	}
	return value, stored, nil
}

func (r register[T]) replacement(old, next revision) statement {
	if old == nil {
		return cql(fmt.Sprintf(`INSERT INTO %q.registers (name, value) VALUES (?, ?) IF NOT EXISTS`, r.keyspace), r.name, []byte(next))
	}
	return cql(fmt.Sprintf(`UPDATE %q.registers SET value = ? WHERE name = ? IF value = ?`, r.keyspace), []byte(next), r.name, []byte(old))
}

// agree brings a register that all regions share to a value that amend leaves alone. If it already has one, that
// takes a local read and no other region.
func (r register[T]) agree(ctx context.Context, amend func(value *T) (changed bool, err error)) (T, error) {
	value, stored, err := r.read(ctx)
	for err == nil {
		if changed, err := amend(&value); err != nil || !changed {
			return value, err
		}
		applied, existing, failure := execIf[struct{ Value []byte }](ctx, r.db, r.replacement(stored, encodeRevision(value)).worldwide())
		if failure != nil || applied {
			return value, failure
		}
		value, stored, err = r.decode(existing.Value)
	}
	return value, err
}

func encodeRevision(value any) revision {
	data, _ := json.Marshal(value) // fails only for types that no register has
	return data
}
