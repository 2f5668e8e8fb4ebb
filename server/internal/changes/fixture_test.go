package changes

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pith-link/pith/server/internal/store"
)

var errDown = errors.New("down")

// cluster is a change log, one link's version in the store, and a bus.
type cluster struct {
	version          atomic.Int64
	logDown, busDown atomic.Bool
	nodes            []*node

	mu    sync.Mutex
	notes []store.Change
}

// node reloads the link as soon as it is invalidated, as it would with visitors waiting.
type node struct {
	*Feed
	cached, invalidations atomic.Int64
}

// newCluster starts two nodes. Call it within synctest.Test.
func newCluster(t *testing.T) (c *cluster, here, there *node) {
	c = &cluster{nodes: []*node{{}, {}}}
	for i, n := range c.nodes {
		n.Feed = NewFeed(Config{
			Invalidate: func(store.Change) {
				n.cached.Store(c.version.Load())
				n.invalidations.Add(1)
			},
			Announce: func(ctx context.Context, changes ...store.Change) error {
				if c.busDown.Load() || ctx.Err() != nil {
					return errDown
				}
				for _, change := range changes {
					c.nodes[1-i].Heard(change)
				}
				return nil
			},
			ChangeLog: c, Now: time.Now, Log: slog.New(slog.DiscardHandler),
		})
		go n.Poll(t.Context())
	}
	time.Sleep(time.Millisecond) // so that no step of a test falls on the instant of a poll
	return c, c.nodes[0], c.nodes[1]
}

func (c *cluster) NoteChanges(_ context.Context, changes ...store.Change) error {
	if c.logDown.Load() {
		return errDown
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.notes = append(c.notes, changes...)
	return nil
}

func (c *cluster) ChangesSince(_ context.Context, since time.Time, limit int) (found []store.Change, err error) {
	if c.logDown.Load() {
		return nil, errDown
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, note := range c.notes {
		if !note.At.Before(since) && time.Since(note.At) < store.ChangeLife && len(found) < limit {
			found = append(found, note)
		}
	}
	return found, nil
}

func (c *cluster) write(ctx context.Context) error {
	c.version.Add(1)
	return ctx.Err()
}

func (n *node) takeDown(ctx context.Context, write func(context.Context) error) error {
	return n.Commit(ctx, store.LinkChanged, []string{"key"}, write)
}
