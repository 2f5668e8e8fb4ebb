package intercept

import (
	"context"
	"slices"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/status"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/internal/apierror"
)

const callTimeout = 30 * time.Second

// Unary returns a registrar that puts the chain around each unary method. A grpc.UnaryServerInterceptor would run
// only once the request is in memory; this way, a call that is refused or must wait has cost no 16 MiB.
func (c *Chain) Unary(server grpc.ServiceRegistrar) grpc.ServiceRegistrar {
	return registrar{c, server}
}

type registrar struct {
	chain  *Chain
	server grpc.ServiceRegistrar
}

func (r registrar) RegisterService(service *grpc.ServiceDesc, handlers any) {
	guarded := *service
	guarded.Methods = slices.Clone(service.Methods)
	for i, method := range service.Methods {
		guarded.Methods[i].Handler = r.chain.unary("/"+service.ServiceName+"/"+method.MethodName, method.Handler)
	}
	r.server.RegisterService(&guarded, handlers)
}

func (c *Chain) unary(method string, handle grpc.MethodHandler) grpc.MethodHandler {
	lane, heaviest := c.lanes.of(method)
	return func(handlers any, ctx context.Context, read func(any) error, _ grpc.UnaryServerInterceptor) (reply any, err error) {
		err = c.around(ctx, method, func(ctx context.Context) (err error) {
			held := heaviest
			if lane != nil {
				if err := lane.enter(ctx, held); err != nil {
					return err
				}
				var cancel context.CancelFunc
				ctx, cancel = context.WithTimeout(ctx, callTimeout)
				defer func() { cancel(); lane.room.Release(held) }()
			}
			reply, err = handle(handlers, ctx, func(request any) error {
				if err := read(request); err != nil { // gRPC has told the caller already
					return apierror.New(pithv1.ErrorReason_MALFORMED_REQUEST, "%s", status.Convert(err).Message())
				}
				if spare := surplus(request); spare > 0 {
					held -= spare
					lane.room.Release(spare)
				}
				return nil
			}, nil)
			return err
		})
		return reply, err
	}
}
