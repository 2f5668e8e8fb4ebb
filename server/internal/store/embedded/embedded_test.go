package embedded

import (
	"log/slog"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pith-link/pith/server/internal/store"
	"github.com/pith-link/pith/server/internal/store/storetest"
)

func open(t testing.TB, dir string, opts Options) *Store {
	t.Helper()
	opts.Log = slog.New(slog.DiscardHandler)
	s, err := Open(dir, opts)
	require.NoError(t, err)
	return s
}

func TestConformance(t *testing.T) {
	storetest.Run(t, func(t *testing.T) store.Store {
		s := open(t, t.TempDir(), Options{})
		t.Cleanup(func() { require.NoError(t, s.Close()) })
		return s
	})
}
