package gateway

import (
	"crypto/tls"
	"io"
	"net"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/pires/go-proxyproto"

	"github.com/pith-link/pith/internal/unread"
)

const (
	headerTimeout = 10 * time.Second
	// idleTimeout is longer than load balancers keep theirs, so that they close first. It also bounds a write.
	idleTimeout = 2 * time.Minute
	renewEvery  = time.Second
	// waitEvery is after how many answers a connection reads without yielding.
	waitEvery = 4
)

type pacingListener struct{ net.Listener }

func (l pacingListener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	c := &conn{Conn: accepted, stream: direct(accepted), socket: accepted}
	if secured, ok := c.socket.(*tls.Conn); ok {
		c.socket, c.secure = secured.NetConn(), true
	}
	if balanced, ok := c.socket.(*proxyproto.Conn); ok {
		c.socket, c.balanced = balanced.Raw(), true
	}
	_ = c.SetReadDeadline(time.Now().Add(headerTimeout)) // a failure shows in the read
	return c, nil
}

// conn is a connection made cheap for requests that arrive whole, as nearly all do. It is for one goroutine.
//
// It keeps the timeouts in fasthttp's place, which would move three timers for each request. Here the idle deadline
// is renewed once a second, and only a request that takes a second read gets a deadline of its own.
//
// It also yields before it reads, so that under load a read seldom comes before its request, and a long body keeps no
// redirect waiting for more than one read. But Go looks for other connections' requests only when nothing can run, or else
// every 10 to 20 ms. So a connection that is always busy must soon read too early, and wait like the others.
type conn struct {
	net.Conn
	stream    io.ReadWriter
	socket    net.Conn // under TLS and the PROXY protocol
	secure    bool     // Pith ends its TLS
	balanced  bool     // it is from a balancer that sends PROXY headers
	peer      client   // zero until peerOf has looked
	linkID    []byte   // room for each redirect's, so that none allocates
	renewed   time.Time
	answers   uint
	reply     atomic.Pointer[unread.Account] // of a large reply, until it has been written
	answered  bool                           // the next read waits for a new request
	requestOn bool                           // the deadline in force is a request's
	interim   bool                           // the next write is a 100 Continue, after which the request goes on
}

func (c *conn) Read(buffer []byte) (int, error) {
	yields := !c.answered || c.answers%waitEvery != 0
	if c.answered {
		c.answered = false
		c.replySent()
	} else if !c.requestOn {
		_ = c.SetReadDeadline(time.Now().Add(headerTimeout))
	}
	if yields {
		runtime.Gosched()
	}
	return c.stream.Read(buffer)
}

func (c *conn) Write(data []byte) (int, error) {
	if c.interim {
		c.interim = false
		return c.stream.Write(data)
	}
	if c.requestOn || time.Since(c.renewed) > renewEvery {
		c.renewed, c.requestOn = time.Now(), false
		_ = c.SetDeadline(c.renewed.Add(idleTimeout))
	}
	c.answered = true
	c.answers++
	return c.stream.Write(data)
}

// Close may come from another goroutine, as when the server stops.
func (c *conn) Close() error {
	c.replySent()
	return c.Conn.Close()
}

// SetReadDeadline sets the deadline for the rest of a request. It lasts until the answer.
func (c *conn) SetReadDeadline(deadline time.Time) error {
	c.requestOn = true
	return c.SetDeadline(deadline) // both ways, for a TLS handshake
}
