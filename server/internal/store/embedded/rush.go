package embedded

import (
	"sync/atomic"
	"time"

	"github.com/pith-link/pith/internal/click"
)

const (
	// rushClicks in one shipment is about 10,000 redirects a second.
	rushClicks       = 2000
	rushLasts        = time.Second
	rushSyncInterval = 20 * time.Millisecond
)

// rush makes creates give way to redirects. A sync costs as much CPU time as dozens of redirects, so while clicks
// pour in, creates wait a little, to share one.
type rush struct{ until atomic.Int64 }

func (r *rush) notice(batches []click.Batch) {
	clicks := 0
	for _, batch := range batches {
		clicks += len(batch.Clicks)
	}
	if clicks >= rushClicks {
		r.until.Store(time.Now().Add(rushLasts).UnixNano())
	}
}

func (r *rush) isOn() bool { return time.Now().UnixNano() < r.until.Load() }

func (r *rush) syncInterval() time.Duration {
	if r.isOn() {
		return rushSyncInterval
	}
	return 0
}
