package store

import (
	"context"
	"time"

	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
)

// Clicks keeps rollups for ever, and raw clicks for a while. Reads see every AddClicks that has returned.
type Clicks interface {
	// AddClicks counts batches. A batch that is added again within click.MaxBatchAge of its sealing, in any company,
	// by any node, or after a call that failed halfway, changes nothing. The caller keeps older batches out.
	AddClicks(ctx context.Context, batches ...click.Batch) error
	// Rollups visits rollups that together hold each of a link's clicks from the first day to the last, once.
	// A day may have several, in any order. visit must not keep the rollup.
	Rollups(ctx context.Context, key string, first, last rollup.Day, visit func(*rollup.Rollup)) error
	// RawClicks lists a link's clicks from one instant to just before another, oldest first but for the overlap
	// of batches.
	RawClicks(ctx context.Context, key string, from, to time.Time, page Page) ([]click.Click, Cursor, error)
	// RawClicksOfDay visits each click of a day once, a few at a time, in any order.
	RawClicksOfDay(ctx context.Context, day rollup.Day, visit func([]click.Click) error) error
	// ForgetRawClicks lets raw clicks from before that day go. An engine that expires them itself need do nothing.
	ForgetRawClicks(ctx context.Context, before rollup.Day) error
}
