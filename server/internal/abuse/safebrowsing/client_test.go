package safebrowsing

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pith-link/pith/server/internal/abuse/safebrowsing/sbtest"
)

const (
	apiKey = "secret-key"
	evil   = "https://evil.test/"
	good   = "https://good.test/"
)

func newClient(endpoint string) (*Client, *time.Time) {
	now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	return New(Config{APIKey: apiKey, Endpoint: endpoint, Now: func() time.Time { return now }}), &now
}

func serve(t *testing.T, handler http.HandlerFunc) *Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, _ := newClient(server.URL)
	return client
}

func check(t *testing.T, client *Client, targets ...string) []Finding {
	t.Helper()
	findings, err := client.Check(t.Context(), targets)
	require.NoError(t, err)
	require.Len(t, findings, len(targets))
	return findings
}

func TestCheckFindsListedExpressions(t *testing.T) {
	server := sbtest.NewServer(t)
	server.List("evil.test/", "SOCIAL_ENGINEERING")
	server.List("host.test/files/", "MALWARE")
	client, now := newClient(server.URL)

	assert.Empty(t, check(t, client))
	assert.Equal(t, []Finding{{"social engineering", *now}, {"", *now}, {"malware", *now}, {"", *now}},
		check(t, client, "https://www.evil.test./a?b#c", good, "http://host.test/%66iles/a.exe", "http://host.test/files"))

	finding, known := client.Known("https://never.seen.evil.test/page")
	assert.True(t, known)
	assert.Equal(t, Finding{"social engineering", *now}, finding)
	_, known = client.Known(good)
	assert.False(t, known)
	assert.Equal(t, 1, server.Requests())
}

func TestAnswersLastAsLongAsAllowed(t *testing.T) {
	for allowed, kept := range map[time.Duration]time.Duration{time.Minute: time.Minute, time.Hour: 30 * time.Minute} {
		server := sbtest.NewServer(t)
		server.CacheFor(allowed)
		server.List("evil.test/", "MALWARE")
		client, now := newClient(server.URL)
		first := check(t, client, evil, good)
		server.Unlist("evil.test/")
		server.List("good.test/", "MALWARE")

		*now = now.Add(kept - time.Second)
		assert.Equal(t, first, check(t, client, evil, good))
		assert.Equal(t, 1, server.Requests())
		assert.Equal(t, first[1], check(t, client, good+"new")[0], "as old as its oldest part")

		*now = now.Add(time.Second)
		_, known := client.Known(evil)
		assert.False(t, known)
		assert.Equal(t, []Finding{{"", *now}, {"malware", *now}}, check(t, client, evil, good))
	}
}

func TestUncacheableAnswerStillCounts(t *testing.T) {
	server := sbtest.NewServer(t)
	server.CacheFor(0)
	server.List("evil.test/", "MALWARE")
	client, _ := newClient(server.URL)
	assert.Equal(t, "malware", check(t, client, evil)[0].Threat)
	check(t, client, evil)
	assert.Equal(t, 2, server.Requests())
}

func TestManyTargetsShareRequests(t *testing.T) {
	server := sbtest.NewServer(t)
	server.List("a.test/1100", "MALWARE")
	client, _ := newClient(server.URL)
	targets := make([]string, 3*prefixesPerRequest-1) // and the root, which they share
	for i := range targets {
		targets[i] = fmt.Sprintf("https://a.test/%d", i)
	}
	for i, finding := range check(t, client, targets...) {
		assert.Equal(t, i == 1100, finding.Threat != "", i)
	}
	assert.Equal(t, 3, server.Requests())
}

func TestEmptyReplyIsCleanAndCached(t *testing.T) {
	client := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		assert.NotContains(t, r.URL.String(), apiKey)
		assert.NotContains(t, r.URL.String(), "good")
	})
	assert.Empty(t, check(t, client, good)[0].Threat)
	_, cached := client.cache.get(hashesOf(good)[0].prefix(), client.now())
	assert.True(t, cached)
}

func TestOnlyEnforceableDetailsCount(t *testing.T) {
	hash := sha256.Sum256([]byte("evil.test/"))
	neighbour := hash
	neighbour[31]++
	detail := func(threatType uint64, more ...byte) []byte {
		return sbtest.Bytes(2, append(sbtest.Varint(1, threatType), more...))
	}
	for name, c := range map[string]struct {
		hash    [32]byte
		details []byte
		want    string
	}{
		"unknown field":       {hash, detail(3, sbtest.Varint(9, 1)...), "unwanted software"},
		"one of several":      {hash, slices.Concat(detail(99), detail(1), detail(0)), "malware"},
		"same prefix only":    {neighbour, detail(1), ""},
		"no detail":           {hash, nil, ""},
		"unknown type":        {hash, detail(99), ""},
		"canary":              {hash, detail(1, sbtest.Bytes(2, []byte{1})...), ""},
		"frame only unpacked": {hash, detail(1, sbtest.Varint(2, 2)...), ""},
		"unknown attribute":   {hash, detail(1, sbtest.Bytes(2, []byte{99})...), ""},
	} {
		client := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/x-protobuf")
			_, _ = w.Write(sbtest.Bytes(1, append(sbtest.Bytes(1, c.hash[:]), c.details...)))
		})
		assert.Equal(t, c.want, check(t, client, evil)[0].Threat, name)
	}
}

func TestFailuresAreNeverClean(t *testing.T) {
	for _, c := range []struct {
		status                  int
		header, value, response string
		pause                   time.Duration
	}{
		{status: 429, pause: defaultBackoff},
		{status: 429, header: "Retry-After", value: "7", pause: 7 * time.Second},
		{status: 429, header: "Retry-After", value: "4000000000", pause: time.Hour},
		{status: 503, header: "Retry-After", value: "Thu, 01 Jan 2026 00:02:00 GMT", pause: 2 * time.Minute},
		{status: 500},
		{status: 400, response: "bad key " + apiKey},
		{status: 302, header: "Location", value: "/elsewhere"},
		{status: 200, response: "<html>Sign in</html>"},
		{status: 200, header: "Content-Type", value: "application/x-protobuf", response: "\x0a\x22\x0a"},
		{status: 200, header: "Content-Type", value: "application/x-protobuf", response: "\x0a\x03\x0a\x01x"},
	} {
		client := serve(t, func(w http.ResponseWriter, r *http.Request) {
			assert.Equal(t, "/v5/hashes:search", r.URL.Path)
			if c.header != "" {
				w.Header().Set(c.header, c.value)
			}
			w.WriteHeader(c.status)
			_, _ = w.Write([]byte(c.response))
		})
		_, err := client.Check(t.Context(), []string{evil})
		require.Error(t, err, c)
		assert.NotContains(t, err.Error(), apiKey)
		var pause time.Duration
		if backoff, ok := errors.AsType[*BackoffError](err); ok {
			pause = backoff.RetryAfter
		}
		assert.Equal(t, c.pause, pause, c)
	}
}

func TestRecoversFromAnOutage(t *testing.T) {
	server := sbtest.NewServer(t)
	server.List("evil.test/", "MALWARE")
	client, _ := newClient(server.URL)

	server.Fail(http.StatusTooManyRequests)
	_, err := client.Check(t.Context(), []string{evil})
	require.ErrorAs(t, err, new(*BackoffError))

	server.Hang()
	client.http.Timeout = 20 * time.Millisecond
	_, err = client.Check(t.Context(), []string{evil})
	require.ErrorIs(t, err, context.DeadlineExceeded)
	assert.NotContains(t, err.Error(), apiKey)

	server.Fail(0)
	client.http.Timeout = requestTimeout
	assert.Equal(t, "malware", check(t, client, evil)[0].Threat)
}

func TestCleanAnswersAreBoundedAndSpareListings(t *testing.T) {
	c, now := newCache(), time.Now()
	listed := prefix{3: 1}
	c.put(listed, answer{listings: []listing{{threat: "malware"}}, expires: now.Add(time.Second)})
	for i := range maxCleanPrefixes + 1000 {
		c.put(prefix{byte(i), byte(i >> 8), byte(i >> 16)}, answer{expires: now.Add(time.Minute)})
	}
	assert.Len(t, c.clean, maxCleanPrefixes)
	_, ok := c.get(listed, now)
	assert.True(t, ok)
}
