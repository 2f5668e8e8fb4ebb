// Package memo caches the few small records that every call needs, such as API keys, under the rules of the link
// cache: a racing read can't undo Forget, and an old value is served while the store is down.
package memo

import (
	"context"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/pith-link/pith/internal/apierror"
)

const (
	maxEntries   = 100_000
	refreshAfter = 10 * time.Minute
	retryPause   = 5 * time.Second
	loadTimeout  = 1500 * time.Millisecond
	// maxWaiting bounds the calls that a slow store can hold here, where they have yet to show a valid API key.
	maxWaiting = 2048
)

// Memo remembers what a function returned, but not its errors.
type Memo[V any] struct {
	load    func(ctx context.Context, id string) (V, error)
	now     func() time.Time
	loads   singleflight.Group
	waiting atomic.Int32

	mu         sync.Mutex
	entries    map[string]entry[V]
	generation uint64
}

type entry[V any] struct {
	value     V
	refreshAt time.Time
}

// New makes an empty Memo.
func New[V any](load func(ctx context.Context, id string) (V, error), now func() time.Time) *Memo[V] {
	return &Memo[V]{load: load, now: now, entries: map[string]entry[V]{}}
}

// Peek returns what is remembered, and refreshes it in the background if it is old.
func (m *Memo[V]) Peek(id string) (V, bool) {
	now := m.now()
	m.mu.Lock()
	e, ok := m.entries[id]
	old := ok && now.After(e.refreshAt)
	if old {
		m.entries[id] = entry[V]{e.value, now.Add(retryPause)}
	}
	m.mu.Unlock()
	if old {
		m.start(context.Background(), id)
	}
	return e.value, ok
}

// Get returns what is remembered, or loads it.
func (m *Memo[V]) Get(ctx context.Context, id string) (value V, err error) {
	if value, ok := m.Peek(id); ok {
		return value, nil
	}
	defer m.waiting.Add(-1)
	if m.waiting.Add(1) > maxWaiting {
		return value, apierror.Overloaded("calls")
	}
	select {
	case result := <-m.start(ctx, id):
		return result.Val.(V), result.Err
	case <-ctx.Done():
		return value, ctx.Err()
	}
}

// Forget makes sure that no later call is answered with anything read of id before now.
func (m *Memo[V]) Forget(id string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.generation++
	delete(m.entries, id)
}

// ForgetAll does that for every id.
func (m *Memo[V]) ForgetAll() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.generation++
	clear(m.entries)
}

func (m *Memo[V]) start(ctx context.Context, id string) <-chan singleflight.Result {
	m.mu.Lock()
	generation := m.generation
	m.mu.Unlock()
	return m.loads.DoChan(strconv.FormatUint(generation, 10)+" "+id, func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), loadTimeout)
		defer cancel()
		value, err := m.load(ctx, id)
		if err == nil {
			m.remember(id, value, generation)
		}
		return value, err
	})
}

func (m *Memo[V]) remember(id string, value V, generation uint64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if generation != m.generation {
		return
	}
	for victim := range m.entries { // a map's order is random
		if len(m.entries) < maxEntries {
			break
		}
		delete(m.entries, victim)
	}
	m.entries[id] = entry[V]{value, m.now().Add(refreshAfter)}
}
