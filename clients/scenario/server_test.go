//go:build clients

package scenario

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	pith "github.com/pith-link/pith/clients/go"
)

const adminKey = "the-scenario-admin-key"

// server is a running `pith serve`.
type server struct {
	http, grpc string
	admin      *pith.Client
}

func startServer(t *testing.T, flags ...string) *server {
	listeners := []net.Listener{listen(t), listen(t), listen(t)}
	s := &server{http: listeners[0].Addr().String(), grpc: listeners[1].Addr().String()}
	ops := listeners[2].Addr().String()
	for _, listener := range listeners {
		require.NoError(t, listener.Close())
	}

	command := exec.Command(inCheckout(t, "bin/pith"), append([]string{
		"serve", "--data", t.TempDir(), "--http", s.http, "--grpc", s.grpc, "--ops", ops,
		"--admin-key", adminKey, "--create-rate", "0",
	}, flags...)...)
	command.Env = []string{} // none of the developer's PITH_ settings
	command.Stderr = t.Output()
	require.NoError(t, command.Start())
	t.Cleanup(func() {
		assert.NoError(t, command.Process.Signal(os.Interrupt))
		assert.NoError(t, command.Wait())
	})
	require.Eventually(t, func() bool {
		response, err := http.Get(fmt.Sprintf("http://%s/readyz", ops))
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	}, time.Minute, 50*time.Millisecond, "the server did not get ready")

	var err error
	s.admin, err = pith.New(pith.WithAddress(s.grpc), pith.WithAPIKey(adminKey), pith.WithoutTLS())
	require.NoError(t, err)
	t.Cleanup(func() { s.admin.Close() })
	return s
}

func listen(t *testing.T) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	return listener
}

// inCheckout is the one file that matches a pattern.
func inCheckout(t *testing.T, pattern string) string {
	matches, err := filepath.Glob(filepath.Join("../..", pattern))
	require.NoError(t, err)
	require.Len(t, matches, 1, "%s: `make test-clients` builds it", pattern)
	path, err := filepath.Abs(matches[0])
	require.NoError(t, err)
	return path
}
