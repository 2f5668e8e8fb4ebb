package store

import (
	"context"

	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
	"github.com/pith-link/pith/server/internal/keygen"
)

// LinkRollup is all of one link's clicks of one day.
type LinkRollup struct {
	Key    string
	Rollup *rollup.Rollup
}

// Counters holds each region's counter, which is zero for a region that has never leased.
type Counters [keygen.MaxRegions]keygen.Counter

// Restorer is what backing up and restoring need beyond the calls that serve. Its writes are for a store that no
// node is serving yet. Each can be repeated with the same arguments, to no further effect.
type Restorer interface {
	// Counters reads this region's latest counter, and the others' as this region last saw them.
	Counters(ctx context.Context) (Counters, error)
	// PutCounter sets a region's counter, whether or not that region has joined.
	PutCounter(ctx context.Context, region keygen.Region, counter keygen.Counter) error
	// PutRollups stores rollups, each for a link and day that has no other clicks. Later AddClicks add to them.
	PutRollups(ctx context.Context, rollups ...LinkRollup) error
	// PutRawClicks stores batches as raw clicks, without counting them. A batch has clicks of any age, in any order.
	// An engine that expires raw clicks may skip those that are too old.
	PutRawClicks(ctx context.Context, batches ...click.Batch) error
}
