// Package bus is how the nodes of a deployment tell each other of changes, and share the counting of clicks.
// It is never the truth: the store is, and what the bus loses of changes, the store's change log makes up for.
package bus

import (
	"context"

	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/server/internal/store"
)

// Handlers are what a node does with what arrives.
type Handlers struct {
	// Changed is called for each change that another node announces, or with store.AnythingChanged where some
	// can't be recovered. It does not block.
	Changed func(store.Change)
	// Count is called with each shipped batch on at least one node, and again until it returns nil.
	Count click.Sink
}

// Bus is a node's connection to the others.
type Bus interface {
	// Announce tells the other nodes of changes. It fails quickly if the bus is down.
	Announce(ctx context.Context, changes ...store.Change) error
	// Ship hands batches over for counting. It is a click.Sink.
	Ship(ctx context.Context, batches ...click.Batch) error
	// Close waits for the handlers' calls in progress, and makes no more.
	Close() error
}

// Local is the bus of a node that is alone.
type Local struct{ Handlers }

// Announce has nobody to tell.
func (Local) Announce(context.Context, ...store.Change) error { return nil }

// Ship counts the batches here.
func (l Local) Ship(ctx context.Context, batches ...click.Batch) error {
	return l.Count(ctx, batches...)
}

// Close has nothing to wait for.
func (Local) Close() error { return nil }
