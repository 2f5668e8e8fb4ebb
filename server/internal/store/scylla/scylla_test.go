//go:build cluster

package scylla

import (
	"testing"

	"github.com/pith-link/pith/server/internal/store"
	"github.com/pith-link/pith/server/internal/store/storetest"
)

func TestConformance(t *testing.T) {
	storetest.Run(t, func(t *testing.T) store.Store { return open(t, sharedURL(t), Options{RawClickLife: month}) })
}
