package intercept

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/internal/apierror"
	"github.com/pith-link/pith/internal/rpc"
)

const (
	// A create weighs its links and createOverhead: the lane holds about 480 single creates, or 8 full batches.
	createCapacity = 8192
	createOverhead = 16
	readCapacity   = 64
	otherCapacity  = 256

	maxWaiting  = 4096
	maxWait     = 2 * time.Second
	callTimeout = 30 * time.Second
)

// lanes bound the calls in hand by their kind, so that a flood of one kind can't starve another: takedowns never
// queue behind creates or reports, and redirects queue behind nothing.
type lanes struct {
	creates, reads, others *lane
	strained               func() bool
}

type lane struct {
	room    *semaphore.Weighted
	waiting atomic.Int32
}

func newLanes(strained func() bool) lanes {
	newLane := func(capacity int64) *lane { return &lane{room: semaphore.NewWeighted(capacity)} }
	return lanes{newLane(createCapacity), newLane(readCapacity), newLane(otherCapacity), strained}
}

func (l lanes) run(ctx context.Context, request any, call func(context.Context) error) error {
	switch request := request.(type) {
	case *pithv1.FollowRequest, *pithv1.ResolveRequest:
		return call(ctx) // the cache bounds its loads, in number and in time
	case *pithv1.ShortenRequest:
		return l.create(ctx, 1, call)
	case *pithv1.BatchShortenRequest:
		return l.create(ctx, len(request.GetRequests()), call)
	case *pithv1.ImportLinksRequest:
		return l.create(ctx, len(request.GetLinks()), call)
	case *pithv1.StatsRequest, *pithv1.ListLinksRequest, *pithv1.ListClicksRequest, *pithv1.GetLinkRequest,
		*pithv1.GetQrCodeRequest, *pithv1.ReportLinkRequest:
		return l.reads.run(ctx, 1, call)
	default:
		return l.others.run(ctx, 1, call)
	}
}

func (l lanes) create(ctx context.Context, links int, call func(context.Context) error) error {
	if l.strained() {
		return apierror.Overloaded("redirects")
	}
	return l.creates.run(ctx, createOverhead+int64(min(links, rpc.MaxBatch)), call)
}

func (l *lane) run(ctx context.Context, weight int64, call func(context.Context) error) error {
	if !l.room.TryAcquire(weight) && !l.wait(ctx, weight) {
		return apierror.Overloaded("calls")
	}
	defer l.room.Release(weight)
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return call(ctx)
}

func (l *lane) wait(ctx context.Context, weight int64) (admitted bool) {
	places := int32(weight/createOverhead + 1) // a waiting batch holds more memory than a waiting link
	defer l.waiting.Add(-places)
	if l.waiting.Add(places) > maxWaiting {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	return l.room.Acquire(ctx, weight) == nil
}
