package changes

import (
	"context"
	"sync"
	"time"

	"github.com/pith-link/pith/server/internal/store"
)

const (
	pollEvery = 2 * time.Second
	// overlap is how far before its last success a poll looks. It covers commitTimeout, the clocks' differences,
	// and the time that a note usually takes to come from another region.
	overlap = 30 * time.Second
	// maxPolled is the most changes that are worth applying one by one.
	maxPolled = 100_000
)

// Poll reads the change log until ctx ends.
func (f *Feed) Poll(ctx context.Context) {
	p, s := poller{Feed: f, lastSuccess: f.Now()}, sweeper{Feed: f}
	var sweeping sync.WaitGroup
	sweeping.Go(func() { f.keepReading(ctx, sweepEvery, s.sweep) })
	f.keepReading(ctx, pollEvery, p.poll)
	sweeping.Wait()
}

func (f *Feed) keepReading(ctx context.Context, every time.Duration, read func(context.Context) error) {
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	for failing := false; ; {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		err := read(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			f.Log.Warn("can't read the change log; cached links are served as they are", "error", err)
		}
		failing = err != nil
	}
}

type poller struct {
	*Feed
	lastSuccess time.Time
	sightings   map[store.Change]int
}

// poll applies what is in the log. A note comes before its write, and may be seen before it, so a change is applied
// again on its 2nd, 4th and 8th sighting, to follow the write closely. It is applied a last time when it has left the
// overlap: the write can no longer be to come, however few polls got through.
func (p *poller) poll(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	now, since := p.Now(), p.lastSuccess.Add(-overlap)
	forgotten := now.Sub(since) >= store.ChangeLife
	if forgotten {
		since = now.Add(-overlap)
	}
	changes, err := p.ChangeLog.ChangesSince(ctx, since, maxPolled)
	if err != nil {
		return err
	}
	p.lastSuccess = now
	if forgotten || len(changes) == maxPolled {
		p.apply(store.Change{Kind: store.AnythingChanged})
	}
	sightings := make(map[store.Change]int, len(changes))
	for _, change := range changes {
		n := p.sightings[change] + 1
		sightings[change] = n
		if n == 1 {
			p.observe("poll", change)
		}
		if n&(n-1) == 0 {
			p.apply(store.Change{Kind: change.Kind, ID: change.ID})
		}
	}
	for change := range p.sightings {
		if sightings[change] == 0 {
			p.apply(store.Change{Kind: change.Kind, ID: change.ID})
		}
	}
	p.sightings = sightings
	return nil
}
