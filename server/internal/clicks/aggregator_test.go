package clicks

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"

	"github.com/pith-link/pith/internal/click"
)

func TestAggregatorDropsUntimelyBatchesAndSaysSoOnce(t *testing.T) {
	now, registry := instant("2026-06-01 12:00"), prometheus.NewRegistry()
	aged := func(key string, age time.Duration) click.Batch {
		return click.Batch{ID: click.NewBatchID(now.Add(-age)), Clicks: []click.Click{{Key: key}}}
	}
	batches := []click.Batch{
		aged("fresh", 0), aged("late", click.MaxBatchAge), aged("too-late", click.MaxBatchAge+time.Second),
		aged("too-early", -maxClockLead-time.Second), {ID: click.NewBatchID(now)},
	}
	var (
		stored  []click.Batch
		clicked []string
		failure = errors.New("down")
	)
	a := NewAggregator(
		func(_ context.Context, batches ...click.Batch) error { stored = batches; return failure },
		func(key string) { clicked = append(clicked, key) }, func() time.Time { return now }, registry)

	require.ErrorIs(t, a.Count(t.Context(), batches...), failure)
	failure = nil
	require.NoError(t, a.Count(t.Context(), batches...))
	require.Equal(t, batches[:2], stored)
	require.Equal(t, []string{"fresh", "late"}, clicked)

	families, err := registry.Gather()
	require.NoError(t, err)
	counters := map[string]float64{}
	for _, family := range families {
		counters[family.GetName()] = family.GetMetric()[0].GetCounter().GetValue()
	}
	require.EqualValues(t, 2, counters["pith_clicks_dropped_total"])
	require.EqualValues(t, 2, counters["pith_clicks_aggregated_total"])
}
