package intercept

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/internal/apierror"
	"github.com/pith-link/pith/internal/rpc"
	"github.com/pith-link/pith/server/internal/auth"
)

const (
	// A create weighs its links and createOverhead: the lane holds 240 single creates, or 4 full batches.
	createCapacity = 4096
	createOverhead = 16
	readCapacity   = 64
	otherCapacity  = 256
	lookupCapacity = 4096
	streamCapacity = 512
	probeCapacity  = 1024

	maxWaiting = 2048
	maxWait    = 2 * time.Second
)

// lanes bound the calls in hand by their kind, so that a flood of one kind can't starve another: takedowns never
// queue behind creates or visitors' reports, and redirects queue behind nothing.
type lanes struct{ creates, reads, others, lookups, streams, probes *lane }

type lane struct {
	room     *semaphore.Weighted
	waiting  atomic.Int32
	mayWait  int32
	givesWay func() bool // tells when the lane takes nothing new
}

func newLane(capacity int64, mayWait int32) *lane {
	return &lane{room: semaphore.NewWeighted(capacity), mayWait: mayWait, givesWay: func() bool { return false }}
}

func newLanes(strained func() bool) lanes {
	l := lanes{
		creates: newLane(createCapacity, maxWaiting), reads: newLane(readCapacity, maxWaiting),
		others: newLane(otherCapacity, maxWaiting),
		// What fills these is an outage or long streams, and a wait would outlast neither.
		lookups: newLane(lookupCapacity, 0), streams: newLane(streamCapacity, 0), probes: newLane(probeCapacity, 0),
	}
	l.creates.givesWay = strained
	return l
}

// of returns a unary method's lane, which may be nil, and the most that a call can weigh.
func (l lanes) of(method string) (*lane, int64) {
	if auth.IsPublic(method) {
		return l.probes, 1
	}
	switch method {
	case pithv1.EdgeService_Follow_FullMethodName:
		return nil, 0 // only gateways call it, and the cache bounds its loads
	case pithv1.LinkService_Resolve_FullMethodName, pithv1.ApiKeyService_GetCaller_FullMethodName:
		return l.lookups, 1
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
	if l.waiting.Add(1) > l.mayWait || l.room.Acquire(ctx, weight) != nil {
		return apierror.Overloaded("calls")
	}
	return nil
}
