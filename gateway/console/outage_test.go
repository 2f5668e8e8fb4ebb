//go:build browser

package console_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSlowAndLostReplies(t *testing.T) {
	s := newSite(t)
	upstream, err := url.Parse(s.url)
	require.NoError(t, err)
	node := httputil.NewSingleHostReverseProxy(upstream)
	var losing, hangingUp atomic.Bool
	held := make(chan struct{})
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		isCall := strings.HasPrefix(r.URL.Path, "/v1/urls")
		if isCall && hangingUp.Load() {
			panic(http.ErrAbortHandler)
		}
		if !isCall || !losing.Load() {
			node.ServeHTTP(w, r)
			return
		}
		select {
		case <-held:
			node.ServeHTTP(httptest.NewRecorder(), r) // the node does the work, and the browser never hears
			http.Error(w, "<h1>Bad Gateway</h1>", http.StatusBadGateway)
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(proxy.Close)

	losing.Store(true)
	b := newTab(t, proxy.URL).signIn(s.adminKey)
	b.sees(".card [aria-label=Loading]", "")
	b.photograph("loading")
	close(held)
	b.sees(".empty[role=alert]", "status 502")
	b.fill("long_url", target)
	b.press("Shorten")
	b.sees(".shorten .general", "status 502")
	b.photograph("failed")

	losing.Store(false)
	b.press("Try again")
	b.seesOnly("td .summary p", target)
	b.press("Shorten")
	b.sees(".made", target)
	b.seesOnly("[aria-busy]")
	b.seesOnly("td .summary p", target) // the second try made no second link

	hangingUp.Store(true)
	b.press("Details")
	b.sees(".empty[role=alert]", "did not answer")
}
