package cache

import (
	"context"
	"encoding/binary"
	"errors"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/pith-link/pith/internal/apierror"
	"github.com/pith-link/pith/internal/link"
)

const (
	// MissLife is how long a key is remembered not to exist. It is short because creates send no message.
	MissLife = 500 * time.Millisecond
	// UsualRefresh is the Config.RefreshAfter of a cache that depends on others for its invalidations.
	UsualRefresh = 10 * time.Minute
	// loadTimeout lets a visitor hear within two seconds that the store is down.
	loadTimeout = 1500 * time.Millisecond
	// maxLoads bounds the keys being loaded at once.
	maxLoads     = 8192
	refreshPause = 5 * time.Second
)

// load shares one read among the callers with equal tickets. One who comes after an invalidation or a create has
// another ticket, and so never gets an answer that was read before it.
func (c *Cache) load(ctx context.Context, t Ticket, trustMiss bool) <-chan singleflight.Result {
	name := binary.LittleEndian.AppendUint64(make([]byte, 0, 8+link.MaxIDLength), uint64(t.generation)<<32|uint64(t.creates))
	return c.loads.DoChan(string(append(name, t.id...)), func() (any, error) {
		defer c.loading.Add(-1)
		if c.loading.Add(1) > maxLoads || !c.entries.open.TryRLock() {
			return link.Destination{}, apierror.Overloaded("links to load")
		}
		defer c.entries.open.RUnlock()
		// Another load may have ended between the caller's look at the cache and the start of this one.
		if e := c.entries.get(t.hash, t.id); t.accepts(e, trustMiss, c.Now()) && !c.isOld(e, c.Now()) {
			return e.answer()
		}
		// The first caller may give up; the others still want the answer.
		return c.fill(context.WithoutCancel(ctx), t)
	})
}

func (c *Cache) fill(ctx context.Context, t Ticket) (link.Destination, error) {
	ctx, cancel := context.WithTimeout(ctx, loadTimeout)
	defer cancel()
	began := c.Now()
	c.metrics.loads.Inc()
	d, err := c.Load(ctx, t.id)
	if err == nil {
		c.entries.put(t.hash, newEntry(d, t.generation, began))
	} else if errors.Is(err, link.ErrNotFound) {
		miss := link.Destination{ID: t.id, ExpiresAt: began.Add(MissLife)}
		c.entries.put(t.hash, newEntry(miss, t.generation+t.creates, began))
	}
	return d, err
}

func (c *Cache) isOld(e entry, now time.Time) bool {
	return c.RefreshAfter != 0 && e.age(now) >= c.RefreshAfter
}

// refreshIfOld starts a load that nobody waits for. If that fails the entry stays, and is tried again after a pause.
func (c *Cache) refreshIfOld(e entry, hash uint64, now time.Time) {
	if !c.isOld(e, now) {
		return
	}
	gate := &c.nextRefresh[hash%smallSlots]
	if due := gate.Load(); now.UnixNano() >= due && gate.CompareAndSwap(due, now.Add(refreshPause).UnixNano()) {
		c.load(context.Background(), c.Ticket(e.id()), false)
	}
}
