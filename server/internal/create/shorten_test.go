package create

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/internal/cache"
	"github.com/pith-link/pith/internal/link"
	"github.com/pith-link/pith/server/internal/store"
	"github.com/pith-link/pith/server/internal/store/embedded"
)

// newCreator generates the keys k1, k2 and so on.
func newCreator(t *testing.T) *Creator {
	records, err := embedded.Open(t.TempDir(), embedded.Options{})
	require.NoError(t, err)
	links, err := cache.New(cache.Config{MaxBytes: 1 << 20, Now: time.Now})
	require.NoError(t, err)
	t.Cleanup(func() { links.Close(); require.NoError(t, records.Close()) })
	site, err := link.NewSite("https://sho.example", false)
	require.NoError(t, err)
	var issued atomic.Int64
	return &Creator{
		Store: records, Cache: links, Now: time.Now,
		Site:    func(context.Context, ...string) (*link.Site, error) { return &site, nil },
		NextKey: func(context.Context) (string, error) { return fmt.Sprint("k", issued.Add(1)), nil },
		Screen:  func(string) error { return nil },
		Made:    func(context.Context, []link.Link) error { return nil },
	}
}

func shorten(t *testing.T, c *Creator, target, alias, idempotencyKey string) Result {
	request := &pithv1.ShortenRequest{LongUrl: target, CustomAlias: alias, IdempotencyKey: idempotencyKey}
	author := func(context.Context, string) (Author, error) { return Author{Owner: "owner"}, nil }
	return c.Shorten(t.Context(), author, []*pithv1.ShortenRequest{request})[0]
}

func stored(t *testing.T, c *Creator) map[string]string {
	links, _, err := c.Store.LinksOf(t.Context(), store.Listing{Owner: "owner"}, store.Page{Limit: 100})
	require.NoError(t, err)
	targets := map[string]string{}
	for _, l := range links {
		targets[l.ID.Key()] = l.Target
	}
	return targets
}

func TestTheGeneratorStepsOverAliases(t *testing.T) {
	for _, idempotencyKey := range []string{"", "once"} {
		c := newCreator(t)
		shorten(t, c, "https://a.example/", "k1", "")
		shorten(t, c, "https://a.example/", "k2", "")
		assert.Equal(t, "k3", shorten(t, c, "https://b.example/", "", idempotencyKey).Value.ID.Key())
		if idempotencyKey != "" {
			assert.Equal(t, "k3", shorten(t, c, "https://b.example/", "", idempotencyKey).Value.ID.Key())
		}
		assert.Equal(t, map[string]string{"k1": "https://a.example/", "k2": "https://a.example/", "k3": "https://b.example/"}, stored(t, c))
	}
}

// timingOut fails every insert, before or after it has taken effect.
type timingOut struct {
	Records
	applied bool
}

func (s timingOut) InsertLinks(ctx context.Context, links []link.Link) []Result {
	if s.applied {
		s.Records.InsertLinks(ctx, links)
	}
	return []Result{{Err: store.ErrUnavailable}}
}

func TestARetryFinishesATimedOutCreate(t *testing.T) {
	for _, applied := range []bool{false, true} {
		for _, alias := range []string{"", "k1"} {
			c := newCreator(t)
			healthy := c.Store
			c.Store = timingOut{healthy, applied}
			require.ErrorIs(t, shorten(t, c, "https://a.example/", alias, "once").Err, store.ErrUnavailable)
			c.Store = healthy
			require.NoError(t, shorten(t, c, "https://a.example/", alias, "once").Err)
			assert.Equal(t, map[string]string{"k1": "https://a.example/"}, stored(t, c))
		}
	}
}

func TestTimesRiseEvenIfTheClockDoesNot(t *testing.T) {
	now := time.Now()
	c := &Creator{Now: func() time.Time { return now }}
	first := c.tick()
	now = now.Add(-time.Millisecond)
	assert.True(t, c.tick().After(first))
	now = now.Add(-time.Hour)
	assert.WithinDuration(t, now, c.tick(), time.Millisecond, "a clock that was far ahead must not stay in force")
}
