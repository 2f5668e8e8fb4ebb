// Package gather lets callers who come at the same time share one batch, as a database's group commit does.
package gather

import (
	"context"
	"errors"
	"sync"
	"time"
)

// errPanicked is the outcome of a batch whose Run never returned.
var errPanicked = errors.New("the batch panicked")

// Gatherer is safe for concurrent use. It has no goroutine: a batch is run by its first caller, as soon as the batch
// before it has ended, or it is full. So a caller who is alone never waits, and batches grow with the load.
type Gatherer[T, R any] struct {
	// Run does a batch's work, which must be safe to repeat, and take a bounded time. It returns a result for each item,
	// or none at all.
	Run func(ctx context.Context, items []T) ([]R, error)
	// Size is the most items that callers share a batch for. A call with that many runs by itself.
	Size int
	// Patience is the longest that a batch waits for the one before it.
	Patience time.Duration

	mu     sync.Mutex
	latest *batch[T, R]
}

type batch[T, R any] struct {
	items   []T
	started bool
	full    chan struct{} // closed when a caller has found no room in it

	done    chan struct{}
	results []R
	err     error
}

// Do runs items, with others' if there are any. If a shared batch fails, each caller runs its own items again, so that
// nobody fails because of another's.
func (g *Gatherer[T, R]) Do(ctx context.Context, items []T) ([]R, error) {
	if len(items) == 0 {
		return nil, nil
	}
	if len(items) >= g.Size {
		return g.Run(ctx, items)
	}
	b, before, first := g.join(items)
	if first == 0 {
		g.lead(ctx, b, before)
	}
	<-b.done
	switch {
	case b.err != nil && len(b.items) > len(items):
		return g.Run(ctx, items)
	case b.err != nil || b.results == nil:
		return nil, b.err
	}
	end := first + len(items)
	return b.results[first:end:end], nil
}

// join returns the batch that now has the items, and where they start in it. A new batch comes with the one before it.
func (g *Gatherer[T, R]) join(items []T) (b, before *batch[T, R], first int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if b = g.latest; b == nil || b.started || len(b.items)+len(items) > g.Size {
		if b != nil {
			close(b.full)
		}
		b, before = &batch[T, R]{full: make(chan struct{}), done: make(chan struct{}), err: errPanicked}, b
		g.latest = b
	}
	first = len(b.items)
	b.items = append(b.items, items...)
	return b, before, first
}

func (g *Gatherer[T, R]) lead(ctx context.Context, b, before *batch[T, R]) {
	defer close(b.done)
	if before != nil {
		b.await(before, g.Patience)
	}
	g.mu.Lock()
	b.started = true
	g.mu.Unlock()
	b.results, b.err = g.Run(context.WithoutCancel(ctx), b.items) // the others still want it if this caller goes
}

func (b *batch[T, R]) await(before *batch[T, R], patience time.Duration) {
	select {
	case <-before.done:
		return // without a timer
	default:
	}
	select {
	case <-before.done:
	case <-b.full:
	case <-time.After(patience):
	}
}
