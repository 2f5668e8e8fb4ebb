// Package clicks counts the batches that gateways ship, and answers questions about the counts.
package clicks

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/pith-link/pith/internal/click"
)

// maxClockLead is how far ahead a gateway's clock may be. Stats does not look further into the future.
const maxClockLead = time.Hour

// Aggregator stands between the bus and the store.
type Aggregator struct {
	add     click.Sink
	clicked func(key string)
	now     func() time.Time
	lag     prometheus.Histogram
	counted prometheus.Counter
	late    prometheus.Counter
}

// NewAggregator makes an Aggregator that writes with add, and calls clicked for each click.
func NewAggregator(add click.Sink, clicked func(key string), now func() time.Time, registry prometheus.Registerer) *Aggregator {
	factory := promauto.With(registry)
	return &Aggregator{
		add: add, clicked: clicked, now: now,
		lag: factory.NewHistogram(prometheus.HistogramOpts{
			Name:    "pith_click_lag_seconds",
			Help:    "Time from a batch's first click until Stats shows it.",
			Buckets: []float64{.25, .5, 1, 2, 5, 15, 60, 300, 3600},
		}),
		counted: factory.NewCounter(prometheus.CounterOpts{
			Name: "pith_clicks_aggregated_total", Help: "Clicks that this node gave to the store, redeliveries among them.",
		}),
		late: click.DroppedCounter(registry, "too_late"),
	}
}

// Count is a click.Sink. It drops a batch so old that the store may have forgotten counting it.
func (a *Aggregator) Count(ctx context.Context, batches ...click.Batch) error {
	timely, late := make([]click.Batch, 0, len(batches)), 0
	for _, batch := range batches {
		if age := a.now().Sub(batch.ID.SealedAt()); age > click.MaxBatchAge || age < -maxClockLead {
			late += len(batch.Clicks)
		} else if len(batch.Clicks) > 0 {
			timely = append(timely, batch)
		}
	}
	if err := a.add(ctx, timely...); err != nil {
		return err
	}
	a.late.Add(float64(late))
	for _, batch := range timely {
		a.counted.Add(float64(len(batch.Clicks)))
		a.lag.Observe(a.now().Sub(batch.Clicks[0].Time()).Seconds())
		for i := range batch.Clicks {
			a.clicked(batch.Clicks[i].Key)
		}
	}
	return nil
}
