package apierror

import (
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/genproto/googleapis/rpc/code"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	statuspb "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
)

// send puts an error through the encoding that gRPC gives it.
func send(t *testing.T, err error) error {
	t.Helper()
	encoded, err := proto.Marshal(status.Convert(err).Proto())
	require.NoError(t, err)
	var received statuspb.Status
	require.NoError(t, proto.Unmarshal(encoded, &received))
	return status.ErrorProto(&received)
}

func TestEveryReasonHasTheStatusesThatTheSchemaStates(t *testing.T) {
	schema, err := os.ReadFile("../../proto/pith/v1/error_reason.proto")
	require.NoError(t, err)
	stated := regexp.MustCompile(`// ([A-Z_]+, \d{3})\..*(?:\s*//.*)*\s*([A-Z_]+) = `).FindAllStringSubmatch(string(schema), -1)
	require.Len(t, stated, len(pithv1.ErrorReason_value)-1, "each reason's comment starts with its statuses")
	for _, match := range stated {
		e := New(pithv1.ErrorReason(pithv1.ErrorReason_value[match[2]]), "no")
		assert.Equal(t, match[1], fmt.Sprintf("%s, %d", code.Code(status.Code(e)), e.HTTPStatus()), match[2])
	}
}

func TestErrorSurvivesGRPC(t *testing.T) {
	for _, e := range []*Error{
		New(pithv1.ErrorReason_LINK_GONE, "100%% gone"), Invalid("title", "has %d bytes", 2000),
		RateLimited("links", 1500*time.Millisecond), Overloaded("creates"),
	} {
		assert.Equal(t, e, From(send(t, e)))
		assert.Same(t, e, From(fmt.Errorf("wrapped: %w", e)))
	}
}

func TestBytesThatAreNotTextStillMakeAnError(t *testing.T) {
	want := &Error{Reason: pithv1.ErrorReason_INVALID_VALUE, Field: "a?", Message: "a? is ?"}
	assert.Equal(t, want, From(send(t, Invalid("a\xff", "is %s", "\xfe"))))
}

func TestOtherErrorsHaveNoReason(t *testing.T) {
	foreign, err := status.New(codes.NotFound, "no").WithDetails(&errdetails.ErrorInfo{Domain: "proxy", Reason: "LINK_NOT_FOUND"})
	require.NoError(t, err)
	for _, err := range []error{nil, errors.New("plain"), status.Error(codes.NotFound, "bare"), foreign.Err()} {
		assert.Nil(t, From(err))
		assert.Equal(t, pithv1.ErrorReason_ERROR_REASON_UNSPECIFIED, ReasonOf(err))
	}
}

func TestWaitsRoundUp(t *testing.T) {
	for wait, want := range map[time.Duration]int{0: 0, 1: 1, time.Second: 1, time.Second + 1: 2, math.MaxInt64: 9_223_372_037} {
		assert.Equal(t, want, Seconds(wait))
	}
}
