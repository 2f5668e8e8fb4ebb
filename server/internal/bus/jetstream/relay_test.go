package jetstream

import (
	"net"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// relay stands between one node and NATS, so that the node alone can be cut off.
type relay struct {
	url string
	// A cut relay hangs up at the next byte; a silent one swallows it, as a broken network does.
	cut, silent atomic.Bool
}

func startRelay(t *testing.T, to *natsServer) *relay {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	r, target := &relay{url: "nats://" + listener.Addr().String()}, to.Addr().String()
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			if server, err := net.Dial("tcp", target); err != nil {
				client.Close()
			} else {
				go r.forward(client, server)
				go r.forward(server, client)
			}
		}
	}()
	return r
}

func (r *relay) forward(from, to net.Conn) {
	defer to.Close()
	for buffer := make([]byte, 32<<10); ; {
		n, err := from.Read(buffer)
		if err != nil || r.cut.Load() {
			return
		}
		if !r.silent.Load() {
			_, _ = to.Write(buffer[:n])
		}
	}
}
