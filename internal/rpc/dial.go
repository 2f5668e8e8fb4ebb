package rpc

import (
	"go.opentelemetry.io/contrib/instrumentation/google.golang.org/grpc/otelgrpc"
	"go.opentelemetry.io/contrib/instrumentation/google.golang.org/grpc/otelgrpc/filters"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
	"google.golang.org/grpc"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
)

// GatewayOptions are what every connection from a gateway to a server needs. traces may be nil.
func GatewayOptions(traces trace.TracerProvider) []grpc.DialOption {
	options := []grpc.DialOption{grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(MaxReplyBytes)), grpc.WithIdleTimeout(0)}
	if traces != nil {
		options = append(options, grpc.WithStatsHandler(otelgrpc.NewClientHandler(TraceOptions(traces)...)))
	}
	return options
}

// TraceOptions make both ends of a call join one trace. Probes and an edge's endless stream are left out.
func TraceOptions(traces trace.TracerProvider) []otelgrpc.Option {
	return []otelgrpc.Option{
		otelgrpc.WithTracerProvider(traces), otelgrpc.WithPropagators(propagation.TraceContext{}),
		otelgrpc.WithFilter(filters.None(filters.HealthCheck(), filters.FullMethodName(pithv1.EdgeService_Watch_FullMethodName))),
	}
}
