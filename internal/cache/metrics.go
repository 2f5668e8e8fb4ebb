package cache

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct{ hits, knownMisses, misses, loads prometheus.Counter }

func newMetrics(registry prometheus.Registerer, usedBytes func() float64) metrics {
	factory := promauto.With(registry)
	factory.NewGaugeFunc(prometheus.GaugeOpts{Name: "pith_cache_bytes", Help: "Memory that cached links take."}, usedBytes)
	lookups := factory.NewCounterVec(prometheus.CounterOpts{
		Name: "pith_cache_lookups_total", Help: "Lookups in the link cache: hit, absent (a cached miss) or miss.",
	}, []string{"result"})
	return metrics{
		hits:        lookups.WithLabelValues("hit"),
		knownMisses: lookups.WithLabelValues("absent"),
		misses:      lookups.WithLabelValues("miss"),
		loads: factory.NewCounter(prometheus.CounterOpts{
			Name: "pith_cache_loads_total", Help: "Reads of the store or the upstream that misses and refreshes caused.",
		}),
	}
}
