package intercept

import (
	"fmt"

	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/pith-link/pith/internal/rpc"
)

// Codec is gRPC's protobuf codec, but counts a large request's items before it makes a struct of each.
func Codec() encoding.CodecV2 { return countingCodec{encoding.GetCodecV2(proto.Name)} }

type countingCodec struct{ encoding.CodecV2 }

func (c countingCodec) Unmarshal(data mem.BufferSlice, message any) error {
	if data.Len() <= 2*rpc.MaxRequestItems { // an item takes two bytes at least
		return c.CodecV2.Unmarshal(data, message)
	}
	whole := data.MaterializeToBuffer(mem.DefaultBufferPool())
	defer whole.Free()
	for rest, items := whole.ReadOnlyData(), 0; len(rest) > 0; items++ {
		_, _, n := protowire.ConsumeField(rest)
		if n < 0 {
			return protowire.ParseError(n)
		}
		if rest = rest[n:]; items == rpc.MaxRequestItems {
			return fmt.Errorf("the request has over %d items; a batch may have %d", rpc.MaxRequestItems, rpc.MaxBatch)
		}
	}
	return c.CodecV2.Unmarshal(mem.BufferSlice{whole}, message)
}
