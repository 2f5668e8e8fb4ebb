package pith_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/stats"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/emptypb"

	pith "github.com/pith-link/pith/clients/go"
	pithv1 "github.com/pith-link/pith/gen/pith/v1"
)

// refusingServer answers every call without reading it, as Pith does when it is overloaded, and counts the calls.
func refusingServer(t *testing.T, code codes.Code) (pith.Option, *atomic.Int32) {
	var attempts atomic.Int32
	server := grpc.NewServer(grpc.UnknownServiceHandler(func(any, grpc.ServerStream) error {
		attempts.Add(1)
		return status.Error(code, "not now")
	}))
	listener := listen(t)
	go func() { _ = server.Serve(listener) }() // its error says only that it was stopped
	t.Cleanup(server.Stop)
	return pith.WithAddress(listener.Addr().String()), &attempts
}

func TestOnlyWhatIsSafeIsRetried(t *testing.T) {
	for _, c := range []struct {
		method   string
		code     codes.Code
		attempts int32
	}{
		{pithv1.LinkService_Shorten_FullMethodName, codes.Unavailable, 5},
		{pithv1.LinkService_BatchShorten_FullMethodName, codes.Unavailable, 5},
		{pithv1.LinkService_Resolve_FullMethodName, codes.Unavailable, 5},
		{pithv1.LinkService_Disable_FullMethodName, codes.Unavailable, 5},
		{pithv1.LinkService_Shorten_FullMethodName, codes.ResourceExhausted, 1},
		{pithv1.ApiKeyService_CreateApiKey_FullMethodName, codes.Unavailable, 1},
		{pithv1.ModerationService_Moderate_FullMethodName, codes.Unavailable, 1},
	} {
		t.Run(c.method+" "+c.code.String(), func(t *testing.T) {
			t.Parallel()
			address, attempts := refusingServer(t, c.code)
			conn := connect(t, address).Conn()
			assert.Equal(t, c.code, status.Code(conn.Invoke(t.Context(), c.method, &emptypb.Empty{}, &emptypb.Empty{})))
			assert.Equal(t, c.attempts, attempts.Load())
		})
	}
}

// lateWriter holds each retry's request back, so that the refusal comes first.
type lateWriter struct{ attempts atomic.Int32 }

func (w *lateWriter) HandleRPC(_ context.Context, event stats.RPCStats) {
	if _, opened := event.(*stats.OutHeader); opened && w.attempts.Add(1) > 1 {
		time.Sleep(50 * time.Millisecond)
	}
}

func (*lateWriter) TagRPC(ctx context.Context, _ *stats.RPCTagInfo) context.Context   { return ctx }
func (*lateWriter) TagConn(ctx context.Context, _ *stats.ConnTagInfo) context.Context { return ctx }
func (*lateWriter) HandleConn(context.Context, stats.ConnStats)                       {}

func TestARetryRefusedBeforeItWasSentStillHasACode(t *testing.T) {
	address, attempts := refusingServer(t, codes.Unavailable)
	client := connect(t, address, pith.WithDialOptions(grpc.WithStatsHandler(&lateWriter{})))

	_, err := client.Resolve(t.Context(), &pithv1.ResolveRequest{Key: "docs"})
	var failure *pith.Error
	require.ErrorAs(t, err, &failure)
	assert.Equal(t, codes.Unavailable, failure.Code)
	assert.EqualValues(t, 5, attempts.Load())
}

func TestACallHasItsOwnIdempotencyKeyUnlessGivenOne(t *testing.T) {
	client := connect(t)
	keysOfTwoCalls := func(request *pithv1.ShortenRequest) (string, string) {
		first, err := client.Shorten(t.Context(), request)
		require.NoError(t, err)
		second, err := client.Shorten(t.Context(), request)
		require.NoError(t, err)
		return first.GetKey(), second.GetKey()
	}

	first, second := keysOfTwoCalls(&pithv1.ShortenRequest{LongUrl: "https://example.com/"})
	assert.NotEqual(t, first, second)
	first, second = keysOfTwoCalls(&pithv1.ShortenRequest{LongUrl: "https://example.com/", IdempotencyKey: "order-1"})
	assert.Equal(t, first, second)
}
