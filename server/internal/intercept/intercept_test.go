package intercept

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"google.golang.org/grpc"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/internal/apierror"
	"github.com/pith-link/pith/server/internal/auth"
	"github.com/pith-link/pith/server/internal/service"
)

func newChain(strained *atomic.Bool) *Chain {
	log := slog.New(slog.DiscardHandler)
	return New(Config{
		Admit:   func(context.Context, string) (auth.Caller, error) { return auth.Caller{}, nil },
		Explain: (&service.Parts{Log: log}).Explain, Strained: strained.Load, Log: log,
	})
}

func call(ctx context.Context, c *Chain, request any, handle func()) error {
	_, err := c.Unary(ctx, request, &grpc.UnaryServerInfo{FullMethod: "/pith.v1.Test/Call"}, func(context.Context, any) (any, error) {
		handle()
		return nil, nil
	})
	return err
}

func TestAPanicIsAnErrorThatTellsNothing(t *testing.T) {
	err := call(t.Context(), newChain(new(atomic.Bool)), &pithv1.ShortenRequest{}, func() { panic("a secret") })
	assert.Equal(t, pithv1.ErrorReason_INTERNAL_ERROR, apierror.ReasonOf(err))
	assert.NotContains(t, err.Error(), "secret")
}

func TestAFloodOfCreatesIsShedAndHoldsUpNothingElse(t *testing.T) {
	c, release := newChain(new(atomic.Bool)), make(chan struct{})
	var started, finished sync.WaitGroup
	for range createCapacity / (createOverhead + 1) {
		started.Add(1)
		finished.Go(func() {
			assert.NoError(t, call(t.Context(), c, &pithv1.ShortenRequest{}, func() { started.Done(); <-release }))
		})
	}
	started.Wait()
	assert.Equal(t, pithv1.ErrorReason_OVERLOADED, apierror.ReasonOf(call(t.Context(), c, &pithv1.ShortenRequest{}, func() {})))
	for _, request := range []any{&pithv1.FollowRequest{}, &pithv1.DisableRequest{}, &pithv1.StatsRequest{}} {
		assert.NoError(t, call(t.Context(), c, request, func() {}))
	}
	close(release)
	finished.Wait()
	assert.NoError(t, call(t.Context(), c, &pithv1.ShortenRequest{}, func() {}))
}

func TestCreatesGiveWayWhileRedirectsWaitForTheStore(t *testing.T) {
	var strained atomic.Bool
	strained.Store(true)
	c := newChain(&strained)
	assert.Equal(t, pithv1.ErrorReason_OVERLOADED, apierror.ReasonOf(call(t.Context(), c, &pithv1.BatchShortenRequest{}, func() {})))
	assert.NoError(t, call(t.Context(), c, &pithv1.FollowRequest{}, func() {}))
}
