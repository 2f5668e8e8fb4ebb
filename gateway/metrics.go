package gateway

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

const (
	redirectRequest = "redirect"
	apiRequest      = "api"
	pageRequest     = "page"
)

type metrics struct {
	duration         *prometheus.HistogramVec
	found, permanent prometheus.Observer // looked up once, for the requests that are nearly all
}

func newMetrics(registry prometheus.Registerer) metrics {
	duration := promauto.With(registry).NewHistogramVec(prometheus.HistogramOpts{
		Name:    "pith_http_request_duration_seconds",
		Help:    "Time from a request's headers until its answer was ready, by kind (redirect, api or page) and status.",
		Buckets: []float64{.0001, .001, .005, .01, .05, .2, 1, 5},
	}, []string{"kind", "status"})
	return metrics{duration, duration.WithLabelValues(redirectRequest, "302"), duration.WithLabelValues(redirectRequest, "301")}
}

func (m metrics) observe(kind string, status int, began time.Time) {
	switch took := time.Since(began).Seconds(); {
	case kind == redirectRequest && status == http.StatusFound:
		m.found.Observe(took)
	case kind == redirectRequest && status == http.StatusMovedPermanently:
		m.permanent.Observe(took)
	default:
		m.duration.WithLabelValues(kind, strconv.Itoa(status)).Observe(took)
	}
}
