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
	// A create weighs its links and createOverhead: the lane holds 240 single creates, or 4 full batches.
	createCapacity = 4096
	createOverhead = 16
	readCapacity   = 64
	otherCapacity  = 256

	maxWaiting = 2048
	maxWait    = 2 * time.Second
)

// lanes bound the calls in hand by their kind, so that a flood of one kind can't starve another: takedowns never
// queue behind creates or visitors' reports, and redirects queue behind nothing.
type lanes struct{ creates, reads, others *lane }

type lane struct {
	room     *semaphore.Weighted
	waiting  atomic.Int32
	givesWay func() bool // tells when the lane takes nothing new
}

func newLanes(strained func() bool) lanes {
	never := func() bool { return false }
	return lanes{
		creates: &lane{room: semaphore.NewWeighted(createCapacity), givesWay: strained},
		reads:   &lane{room: semaphore.NewWeighted(readCapacity), givesWay: never},
		others:  &lane{room: semaphore.NewWeighted(otherCapacity), givesWay: never},
	}
}

// of returns a method's lane, which may be nil, and the most that a call can weigh.
func (l lanes) of(method string) (*lane, int64) {
	switch method {
	case pithv1.EdgeService_Follow_FullMethodName, pithv1.LinkService_Resolve_FullMethodName,
		pithv1.ApiKeyService_GetCaller_FullMethodName:
		return nil, 0 // these read only through caches, which bound their loads
	case pithv1.LinkService_Shorten_FullMethodName:
		return l.creates, createOverhead + 1
	case pithv1.LinkService_BatchShorten_FullMethodName, pithv1.LinkService_ImportLinks_FullMethodName:
		return l.creates, createOverhead + rpc.MaxBatch
	case pithv1.LinkService_Stats_FullMethodName, pithv1.LinkService_ListLinks_FullMethodName,
		pithv1.LinkService_ListClicks_FullMethodName, pithv1.LinkService_GetLink_FullMethodName,
		pithv1.LinkService_GetQrCode_FullMethodName, pithv1.ModerationService_ReportLink_FullMethodName:
		return l.reads, 1
	default:
		return l.others, 1
	}
}

// surplus is how much less than a full batch a request turned out to weigh.
func surplus(request any) int64 {
	links := rpc.MaxBatch
	switch batch := request.(type) {
	case *pithv1.BatchShortenRequest:
		links = len(batch.GetRequests())
	case *pithv1.ImportLinksRequest:
		links = len(batch.GetLinks())
	}
	return int64(max(rpc.MaxBatch-links, 0))
}

// enter takes room, waiting a little for it if need be.
func (l *lane) enter(ctx context.Context, weight int64) error {
	if l.givesWay() {
		return apierror.Overloaded("redirects")
	}
	if l.room.TryAcquire(weight) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	defer l.waiting.Add(-1)
	if l.waiting.Add(1) > maxWaiting || l.room.Acquire(ctx, weight) != nil {
		return apierror.Overloaded("calls")
	}
	return nil
}
