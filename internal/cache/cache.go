// Package cache keeps links' destinations in memory, in a way that a takedown can't lose to.
//
// A slow reader can put an old row back, so deleting an entry proves nothing.
// Instead each key has a generation, kept apart from the entries. An entry carries the generation that was read before
// its load began, and counts only while that is still current. To invalidate is to increment.
package cache

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/singleflight"

	"github.com/pith-link/pith/internal/link"
)

const (
	// Keys share generations by hash. With this many, a takedown costs a cache of a million links four bystanders.
	generationSlots = 1 << 18
	smallSlots      = 1 << 12
)

// Config says how large a cache is and where it loads from.
type Config struct {
	// MaxBytes is the live heap of a full cache, apart from about 2 MB that any cache takes.
	MaxBytes int64
	// Load reads a destination from the store or the upstream, or returns link.ErrNotFound.
	Load func(ctx context.Context, id link.ID) (link.Destination, error)
	// RefreshAfter is the age at which an entry that is asked for is loaded again in the background, in case an
	// invalidation was missed. Zero is never.
	RefreshAfter time.Duration
	Now          func() time.Time
	Metrics      prometheus.Registerer
}

// Cache is safe for concurrent use.
type Cache struct {
	Config
	entries *table
	loads   singleflight.Group
	loading atomic.Int32
	metrics metrics

	epoch       atomic.Uint32 // added to every generation, to invalidate everything at once
	generations [generationSlots]atomic.Uint32
	// Creates end cached misses only. They have generations of their own, or they would soon empty the cache.
	creates     [smallSlots]atomic.Uint32
	nextRefresh [smallSlots]atomic.Int64
}

// New makes an empty cache.
func New(cfg Config) (*Cache, error) {
	entries, err := newTable(cfg.MaxBytes)
	if err != nil {
		return nil, fmt.Errorf("making a cache of %d bytes: %w", cfg.MaxBytes, err)
	}
	return &Cache{Config: cfg, entries: entries, metrics: newMetrics(cfg.Metrics, entries.usedBytes)}, nil
}

// Close waits for the loads under way, starts no more, and releases the cache's goroutines. Calls that come during
// or after it find nothing cached.
func (c *Cache) Close() {
	c.entries.close()
	c.InvalidateAll()
}

// Strained tells whether so many visitors wait for loads that other work should leave the store to them.
func (c *Cache) Strained() bool { return c.loading.Load() > maxLoads/8 }

// Active returns a link's destination if it is cached and redirects now. It neither waits nor allocates,
// but for what ristretto takes when it hears of the visit. The destination's strings are the cache's own memory, so
// don't keep them.
func (c *Cache) Active(id []byte, now time.Time) (link.Destination, bool) {
	key := link.ID(unsafe.String(unsafe.SliceData(id), len(id)))
	hash := c.entries.hashOf(key)
	generation, e := c.generation(hash), c.entries.use(hash, key)
	if e == "" || e.isMiss() || e.generation() != generation {
		return link.Destination{}, false
	}
	d := e.destination()
	if d.HasForm() || d.StateAt(now) != link.Active {
		return link.Destination{}, false
	}
	c.metrics.hits.Inc()
	c.refreshIfOld(e, hash, now)
	return d, true
}

// Get returns a link's destination, or link.ErrNotFound, loading it if need be.
func (c *Cache) Get(ctx context.Context, id link.ID) (link.Destination, error) {
	return c.get(ctx, id, true)
}

// GetDespiteMiss is Get for a caller that caches misses itself, and must not add this cache's delay to its own.
func (c *Cache) GetDespiteMiss(ctx context.Context, id link.ID) (link.Destination, error) {
	return c.get(ctx, id, false)
}

func (c *Cache) get(ctx context.Context, id link.ID, trustMiss bool) (link.Destination, error) {
	if !id.IsValid() {
		return link.Destination{}, link.ErrNotFound
	}
	t, now := c.Ticket(id), c.Now()
	if e := c.entries.use(t.hash, id); t.accepts(e, trustMiss, now) {
		if e.isMiss() {
			c.metrics.knownMisses.Inc()
		} else {
			c.metrics.hits.Inc()
			c.refreshIfOld(e, t.hash, now)
		}
		return e.answer()
	}
	c.metrics.misses.Inc()
	select {
	case result := <-c.load(ctx, t, trustMiss):
		return result.Val.(link.Destination), result.Err
	case <-ctx.Done():
		return link.Destination{}, ctx.Err()
	}
}

// Ticket is a key's generations at one moment. Whatever is learned of the key after that moment may be cached
// under the ticket: if the link changes in between, the entry is born invalid.
type Ticket struct {
	id                  link.ID
	hash                uint64
	generation, creates uint32
}

// Ticket is taken before a link is read or written.
func (c *Cache) Ticket(id link.ID) Ticket {
	hash := c.entries.hashOf(id)
	return Ticket{id, hash, c.generation(hash), c.creates[hash%smallSlots].Load()}
}

// accepts tells whether an entry may answer the ticket's holder.
func (t Ticket) accepts(e entry, trustMiss bool, now time.Time) bool {
	if e == "" {
		return false
	}
	if e.isMiss() {
		return trustMiss && e.generation() == t.generation+t.creates && now.Before(e.destination().ExpiresAt)
	}
	return e.generation() == t.generation && !e.destination().IsOutdated(now)
}

// Created ends any cached miss of a new link, and caches the link if the ticket is for its key.
func (c *Cache) Created(d link.Destination, t Ticket) {
	c.creates[c.entries.hashOf(d.ID)%smallSlots].Add(1)
	if t.id == d.ID {
		c.entries.put(t.hash, newEntry(d, t.generation, c.Now()))
	}
}

// Invalidate makes sure that no later call is answered with anything read of the key before now.
func (c *Cache) Invalidate(id link.ID) {
	c.generations[c.entries.hashOf(id)%generationSlots].Add(1)
}

// InvalidateAll does that for every key.
func (c *Cache) InvalidateAll() { c.epoch.Add(1) }

func (c *Cache) generation(hash uint64) uint32 {
	return c.epoch.Load() + c.generations[hash%generationSlots].Load()
}
