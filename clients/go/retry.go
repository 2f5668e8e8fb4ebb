package pith

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
)

// retryPolicy is a gRPC service config that retries the methods which are safe to repeat.
func retryPolicy() string {
	var names []string
	protoregistry.GlobalFiles.RangeFilesByPackage("pith.v1", func(file protoreflect.FileDescriptor) bool {
		for i := range file.Services().Len() {
			service := file.Services().Get(i)
			for j := range service.Methods().Len() {
				if method := service.Methods().Get(j); safeToRepeat(method) {
					names = append(names, fmt.Sprintf(`{"service": %q, "method": %q}`, service.FullName(), method.Name()))
				}
			}
		}
		return true
	})
	return `{"methodConfig": [{"name": [` + strings.Join(names, ",") + `], "retryPolicy": {
		"maxAttempts": 5, "initialBackoff": "0.1s", "maxBackoff": "1s", "backoffMultiplier": 2,
		"retryableStatusCodes": ["UNAVAILABLE"]}}]}`
}

// safeToRepeat holds for what the schema marks so, and for what withIdempotencyKeys makes so.
func safeToRepeat(method protoreflect.MethodDescriptor) bool {
	switch method.Input().FullName() {
	case proto.MessageName(&pithv1.ShortenRequest{}), proto.MessageName(&pithv1.BatchShortenRequest{}):
		return true
	}
	options, _ := method.Options().(*descriptorpb.MethodOptions)
	return options.GetIdempotencyLevel() != descriptorpb.MethodOptions_IDEMPOTENCY_UNKNOWN
}

// afterRetries mends the error of a call. When a server refuses a retry before the request is written, grpc-go loses
// the status, and reports io.EOF. What is known then is the code that caused the retry.
func afterRetries(err error) error {
	if errors.Is(err, io.EOF) {
		return status.Error(codes.Unavailable, "the server is unavailable, and refused a retry")
	}
	return err
}

// withIdempotencyKeys returns a request in which every link to make has an idempotency key. The caller's request is
// left alone, or sending it a second time would get the first link again.
func withIdempotencyKeys(request any) any {
	switch request := request.(type) {
	case *pithv1.ShortenRequest:
		keyed := proto.CloneOf(request)
		addIdempotencyKey(keyed)
		return keyed
	case *pithv1.BatchShortenRequest:
		keyed := proto.CloneOf(request)
		for _, entry := range keyed.GetRequests() {
			addIdempotencyKey(entry)
		}
		return keyed
	default:
		return request
	}
}

func addIdempotencyKey(request *pithv1.ShortenRequest) {
	if request != nil && request.IdempotencyKey == "" {
		request.IdempotencyKey = rand.Text()
	}
}
