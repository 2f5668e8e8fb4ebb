package create

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/pith-link/pith/internal/link"
	"github.com/pith-link/pith/server/internal/gather"
	"github.com/pith-link/pith/server/internal/store"
)

// Creates that come at once are stored as one batch, in which each still succeeds or fails by itself: they share the
// store's statements and its syncs. A batch has many owners' links, so it does only what takes all of them equally long.
// Whatever may wait for another node or region is left to each call.
const (
	gatherSize     = 64
	gatherPatience = 100 * time.Millisecond // longer than a busy cluster takes for a batch
)

// keep claims and inserts a call's drafts.
func (c *Creator) keep(ctx context.Context, site *link.Site, drafts []*draft) {
	c.gathering.Do(func() {
		c.together = gather.Gatherer[*draft, int]{Run: c.keepTogether, Size: gatherSize, Patience: gatherPatience}
	})
	apart := slices.ContainsFunc(drafts, func(d *draft) bool {
		return needsCare(site, d.Value) || c.Shared && (d.alias != "" || d.Value.ExternalID != "")
	})
	for _, d := range drafts {
		d.apart = apart
	}
	batchSizes, err := c.together.Do(ctx, drafts)
	var unclaimed, left []*draft
	for i, d := range drafts {
		switch {
		case err != nil:
			d.Err = err
		// The replicas that are down may be those of another call's rows alone.
		case errors.Is(d.Err, store.ErrContested), errors.Is(d.Err, store.ErrUnavailable) && batchSizes[i] > len(drafts):
			d.Err, unclaimed, left = nil, append(unclaimed, d), append(left, d)
		case apart:
			left = append(left, d)
		}
	}
	claim(ctx, unclaimed, c.Store.InsertClaims)
	c.insert(ctx, site, left)
}

// keepTogether tells each draft how large its batch was.
func (c *Creator) keepTogether(ctx context.Context, drafts []*draft) ([]int, error) {
	claim(ctx, drafts, c.Store.TryClaims)
	plain := slices.DeleteFunc(slices.Clone(drafts), func(d *draft) bool { return d.apart })
	c.insert(ctx, new(link.Site), plain) // their domains have no rules to apply
	return slices.Repeat([]int{len(drafts)}, len(drafts)), nil
}
