// Package sbtest is a local stand-in for Safe Browsing v5's hashes:search, written from its published schema.
// It shares no code with the client.
package sbtest

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
)

const maxPrefixes = 1000

// Server takes any API key but an empty one. Its methods are safe for concurrent use.
type Server struct {
	URL string

	t             testing.TB
	mu            sync.Mutex
	listed        map[[sha256.Size]byte]uint64
	cacheDuration time.Duration
	status        int
	healed        chan struct{} // open while hanging
	requests      int
}

// NewServer starts a Server that lists nothing, allows caching for five minutes, and stops with the test.
func NewServer(t testing.TB) *Server {
	t.Helper()
	s := &Server{t: t, listed: map[[sha256.Size]byte]uint64{}, cacheDuration: 5 * time.Minute}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /v5/hashes:search", s.search)
	server := httptest.NewServer(mux)
	s.URL = server.URL
	t.Cleanup(func() {
		s.Fail(0)
		server.Close()
	})
	return s
}

// List lists a canonical expression, such as "evil.example/" or "a.example/page?q=1".
// The type is the schema's, as in "SOCIAL_ENGINEERING" or "social engineering".
func (s *Server) List(expression, threatType string) {
	s.t.Helper()
	number := map[string]uint64{
		"MALWARE": 1, "SOCIAL_ENGINEERING": 2, "UNWANTED_SOFTWARE": 3, "POTENTIALLY_HARMFUL_APPLICATION": 4,
	}[strings.ReplaceAll(strings.ToUpper(threatType), " ", "_")]
	if number == 0 || !strings.Contains(expression, "/") || strings.Contains(expression, "://") {
		s.t.Fatalf("sbtest: cannot list %q as %q: want a host and path, and a known type", expression, threatType)
	}
	s.locked(func() { s.listed[sha256.Sum256([]byte(expression))] = number })
}

// Unlist undoes List.
func (s *Server) Unlist(expression string) {
	s.locked(func() { delete(s.listed, sha256.Sum256([]byte(expression))) })
}

// CacheFor sets the replies' cache_duration, in whole seconds.
func (s *Server) CacheFor(d time.Duration) { s.locked(func() { s.cacheDuration = d }) }

// Fail answers every request with status, and a 429 with "Retry-After: 1". A status of 0 heals.
// Either way it ends a Hang.
func (s *Server) Fail(status int) {
	s.locked(func() {
		s.status = status
		if s.healed != nil {
			close(s.healed)
			s.healed = nil
		}
	})
}

// Hang holds requests until their clients give up or Fail is called.
func (s *Server) Hang() {
	s.locked(func() {
		if s.healed == nil {
			s.healed = make(chan struct{})
		}
	})
}

// Requests returns how many searches have arrived, answered or not.
func (s *Server) Requests() (n int) {
	s.locked(func() { n = s.requests })
	return n
}

func (s *Server) locked(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}

func (s *Server) search(w http.ResponseWriter, r *http.Request) {
	var healed chan struct{}
	s.locked(func() { s.requests, healed = s.requests+1, s.healed })
	if healed != nil {
		select {
		case <-healed:
		case <-r.Context().Done():
			return
		}
	}
	prefixes, status := readRequest(r)
	var body []byte
	s.locked(func() { status, body = cmp.Or(s.status, status), s.reply(prefixes) })
	if status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "1")
	}
	if status != http.StatusOK {
		http.Error(w, http.StatusText(status), status)
		return
	}
	w.Header().Set("Content-Type", "application/x-protobuf")
	_, _ = w.Write(body) // the client may have left
}

func readRequest(r *http.Request) (prefixes map[[4]byte]bool, status int) {
	query := r.URL.Query()
	if query.Get("key") == "" && r.Header.Get("X-Goog-Api-Key") == "" {
		return nil, http.StatusForbidden
	}
	if n := len(query["hashPrefixes"]); n == 0 || n > maxPrefixes {
		return nil, http.StatusBadRequest
	}
	prefixes = map[[4]byte]bool{}
	anyAlphabet := strings.NewReplacer("+", "-", "/", "_", "=", "")
	for _, text := range query["hashPrefixes"] {
		prefix, err := base64.RawURLEncoding.DecodeString(anyAlphabet.Replace(text))
		if err != nil || len(prefix) != 4 {
			return nil, http.StatusBadRequest
		}
		prefixes[[4]byte(prefix)] = true
	}
	return prefixes, http.StatusOK
}

// reply encodes a SearchHashesResponse.
func (s *Server) reply(prefixes map[[4]byte]bool) []byte {
	var body []byte
	for hash, threatType := range s.listed {
		if prefixes[[4]byte(hash[:4])] {
			fullHash := append(Bytes(1, hash[:]), Bytes(2, Varint(1, threatType))...)
			body = append(body, Bytes(1, fullHash)...)
		}
	}
	return append(body, Bytes(2, Varint(1, uint64(s.cacheDuration.Seconds())))...)
}

// Bytes encodes a protobuf field that holds bytes or a message.
func Bytes(field protowire.Number, value []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(nil, field, protowire.BytesType), value)
}

// Varint encodes a protobuf field that holds a number.
func Varint(field protowire.Number, value uint64) []byte {
	return protowire.AppendVarint(protowire.AppendTag(nil, field, protowire.VarintType), value)
}
