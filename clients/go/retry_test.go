package pith_test

import (
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/emptypb"

	pith "github.com/pith-link/pith/clients/go"
	pithv1 "github.com/pith-link/pith/gen/pith/v1"
)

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
			var attempts atomic.Int32
			server := grpc.NewServer(grpc.UnknownServiceHandler(func(any, grpc.ServerStream) error {
				attempts.Add(1)
				return status.Error(c.code, "not now")
			}))
			listener := listen(t)
			go func() { _ = server.Serve(listener) }() // its error says only that it was stopped
			defer server.Stop()

			conn := connect(t, pith.WithAddress(listener.Addr().String())).Conn()
			assert.Equal(t, c.code, status.Code(conn.Invoke(t.Context(), c.method, &emptypb.Empty{}, &emptypb.Empty{})))
			assert.Equal(t, c.attempts, attempts.Load())
		})
	}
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
