package jetstream

import (
	"crypto/tls"
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	natsjs "github.com/nats-io/nats.go/jetstream"
	"github.com/stretchr/testify/require"
)

func refusal(t *testing.T, url string) error {
	t.Helper()
	_, err := Connect(t.Context(), url, Options{Deployment: deployment})
	require.Error(t, err, url)
	require.NotContains(t, err.Error(), "4711", "the password")
	return err
}

func TestServersInheritFromTheFirst(t *testing.T) {
	a, err := parseAddress("tls://me:p%2Cw@a:1?replicas=2, b,nats://you:pw@[::1]:3/")
	require.NoError(t, err)
	var servers []string
	for _, server := range a.servers {
		servers = append(servers, server.String())
	}
	require.Equal(t, []string{"tls://me:p,w@a:1", "tls://me:p,w@b", "nats://you:pw@[::1]:3"}, servers)
	require.Equal(t, 2, a.replicas)
}

func TestBadURLs(t *testing.T) {
	for _, url := range []string{
		"", "127.0.0.1:4222", "http://me:4711@127.0.0.1", "nats://me:4711@", "nats://me:4711@127.0.0.1:99999", "nats://127.0.0.1,",
		"nats://me:4711%@127.0.0.1", "nats://me:4711/x@127.0.0.1", "nats://me:4711#x@127.0.0.1", "nats://me:1?4711@127.0.0.1",
		"nats://me:4711,x@127.0.0.1", "nats://127.0.0.1?replicas=6", "tls://me:4711@127.0.0.1?ca=missing.pem",
	} {
		require.ErrorIs(t, refusal(t, url), ErrBadURL)
	}
}

func TestPasswordsAndTLS(t *testing.T) {
	t.Parallel()
	lender := httptest.NewTLSServer(nil) // of a certificate for 127.0.0.1
	lender.Close()
	ca := filepath.Join(t.TempDir(), "ca.pem")
	require.NoError(t, os.WriteFile(ca, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}), 0o600))
	s := startNATS(t, &server.Options{
		Username: "me", Password: "4711,/?", AuthTimeout: patience.Seconds(),
		TLSConfig: &tls.Config{Certificates: lender.TLS.Certificates}, TLSTimeout: patience.Seconds(),
	})
	down := startRelay(t, s) // unlike a stopped server, it keeps its port from other tests
	down.cut.Store(true)
	hosts := down.url[len("nats://"):] + "," + s.Addr().String()

	good := "tls://me:4711%2C%2F%3F@" + hosts
	requireWorking(t, join(t, good+"?ca="+ca, Options{}), join(t, good+"?ca="+ca, Options{}), "k")
	require.ErrorIs(t, refusal(t, "tls://me:4711@"+hosts+"?ca="+ca), nats.ErrAuthorization)
	require.ErrorIs(t, refusal(t, "tls://"+hosts+"?ca="+ca), nats.ErrAuthorization)
	require.ErrorAs(t, refusal(t, good), new(*tls.CertificateVerificationError))
}

func TestUnfitServers(t *testing.T) {
	t.Parallel()
	require.ErrorIs(t, refusal(t, startNATS(t, &server.Options{MaxPayload: 1 << 16}).url), errSmallPayload)

	s := startNATS(t, &server.Options{})
	require.ErrorIs(t, refusal(t, "tls://me:4711@"+s.Addr().String()), nats.ErrSecureConnWanted)
	s.stop()
	s.options.JetStream = false
	s.start()
	require.ErrorIs(t, refusal(t, s.url), natsjs.ErrJetStreamNotEnabled)
}
