package faults

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pith-link/pith/faults/internal/history"
	pithv1 "github.com/pith-link/pith/gen/pith/v1"
)

const (
	workloadClients = 12
	// thinkTime is the longest pause between a client's calls. It leaves the processes room to keep their windows.
	thinkTime = 30 * time.Millisecond
	// Half of the calls give up sooner than most faults end, and may happen all the same. The others outwait them.
	shortTimeout, longTimeout = 200 * time.Millisecond, 5 * time.Second
	// contenders is how many requests ask for each alias.
	contenders = 3
)

// workload is clients that make, read and disable the same few links at once.
type workload struct {
	*recorder
	name string       // keeps its aliases and targets apart from other tests'
	bids atomic.Int64 // for aliases

	mu       sync.Mutex
	keys     []string // all that are known, oldest first
	disabled []string
}

// startWorkload runs the clients until stop, which waits for them.
func startWorkload(r *recorder, seed uint64) (stop func()) {
	w := &workload{recorder: r, name: unique("w")}
	running, cancel := context.WithCancel(r.t.Context())
	var clients sync.WaitGroup
	for id := range uint64(workloadClients) {
		clients.Go(func() {
			for random := rand.New(rand.NewPCG(seed, id)); running.Err() == nil; time.Sleep(upTo(random, thinkTime)) {
				w.act(random)
			}
		})
	}
	stop = func() { cancel(); clients.Wait() }
	r.t.Cleanup(stop)
	return stop
}

func (w *workload) act(random *rand.Rand) {
	ctx, cancel := w.callContext(random)
	defer cancel()
	request := &pithv1.ShortenRequest{LongUrl: fmt.Sprintf("https://example.com/%s/%x", w.name, random.Uint64())}
	switch at, n := oneOf(random, w.servers), random.IntN(100); {
	case n < 10:
		request.CustomAlias = w.alias(w.bids.Add(1))
		fallthrough
	case n < 18:
		w.create(ctx, random, request)
	case n < 25:
		if op := w.disable(ctx, at, w.pick(random, &w.keys)); op.Outcome != history.NotFound {
			w.note(&w.disabled, op.Key)
		}
	case n < 40:
		w.resolve(ctx, at, w.pick(random, &w.keys))
	case n < 75:
		w.visit(ctx, oneOf(random, w.all), w.pick(random, &w.keys))
	default:
		w.visit(ctx, oneOf(random, w.all), w.pick(random, &w.disabled))
	}
}

// create sends a request once, or else with an idempotency key: twice at once, and again if neither is answered.
func (w *workload) create(ctx context.Context, random *rand.Rand, request *pithv1.ShortenRequest) {
	first, second := oneOf(random, w.servers), oneOf(random, w.servers)
	if random.IntN(2) == 0 {
		w.share(ctx, random, w.shorten(ctx, first, request))
		return
	}
	request.IdempotencyKey = request.GetLongUrl()
	var twin sync.WaitGroup
	twin.Go(func() { w.shorten(ctx, second, request) })
	op := w.shorten(ctx, first, request)
	twin.Wait()
	for tries := 0; op.Outcome == history.Unknown && tries < 3; tries++ {
		time.Sleep(upTo(random, shortTimeout))
		retry, cancel := w.callContext(random)
		op = w.shorten(retry, oneOf(random, w.servers), request)
		cancel()
	}
	w.share(ctx, random, op)
}

// share tries a new link at once, and tells the other clients of it.
func (w *workload) share(ctx context.Context, random *rand.Rand, made history.Op) {
	if made.Outcome == history.OK {
		w.visit(ctx, oneOf(random, w.all), made.Key)
		w.note(&w.keys, made.Key)
	}
}

func (w *workload) callContext(random *rand.Rand) (context.Context, context.CancelFunc) {
	return context.WithTimeout(w.t.Context(), oneOf(random, []time.Duration{shortTimeout, longTimeout}))
}

func (w *workload) alias(bid int64) string { return fmt.Sprintf("%s-%d", w.name, bid/contenders) }

func (w *workload) note(keys *[]string, key string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	*keys = append(*keys, key)
}

// pick favours the latest keys, where calls race, and sometimes takes the alias that may be about to exist.
func (w *workload) pick(random *rand.Rand, keys *[]string) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	among := oneOf(random, []int{0, 4, 4, 100, len(*keys)})
	if among = min(among, len(*keys)); among == 0 {
		return w.alias(w.bids.Load() + 1)
	}
	return oneOf(random, (*keys)[len(*keys)-among:])
}

func oneOf[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

func upTo(random *rand.Rand, d time.Duration) time.Duration {
	return time.Duration(random.Int64N(int64(d)))
}
