package memo

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/internal/apierror"
)

func TestASlowStoreHoldsOnlySoManyCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := New(func(_ context.Context, id string) (string, error) { time.Sleep(time.Second); return id, nil }, time.Now)
		ask := func(id string) error { _, err := m.Get(t.Context(), id); return err }
		assert.NoError(t, ask("known"))
		var callers sync.WaitGroup
		for range maxWaiting {
			callers.Go(func() { assert.NoError(t, ask("slow")) })
		}
		synctest.Wait()
		assert.Equal(t, pithv1.ErrorReason_OVERLOADED, apierror.ReasonOf(ask("one more")))
		assert.NoError(t, ask("known"))
		callers.Wait()
		assert.NoError(t, ask("one more"))
	})
}
