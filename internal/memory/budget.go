// Package memory divides all that a process may use among its caches, buffers and lanes.
package memory

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"
)

const (
	mb, mib = 1_000_000, 1 << 20

	// Least is the smallest budget, in which the largest request can still be served.
	Least = 256 * mb

	leastLinkCache = 1 * mb
	// usualLinkCache holds two million links of 110 bytes.
	usualLinkCache = 360 * mb
	// What is left beside the link cache is the working memory. Each limit grows with it, from the least to the ample.
	leastWorking, ampleWorking = 224 * mb, 1800 * mb
	// programBytes is the binary's own pages, and the stacks of threads.
	programBytes = 64 * mb
)

// Budget is the size of everything that takes memory. A part that needs much of it gets a field here.
type Budget struct {
	// Total is all that the process may use.
	Total int64
	// Heap is the part of it that Go manages.
	Heap int64

	LinkCache int64
	// StoreCache is shared by the embedded store's databases. Their memtables count against it, two to each.
	StoreCache, LinkMemtable, ClickMemtable, EventMemtable int64

	// Requests bounds the bytes of large requests in hand, and Replies those that are unread, on each port.
	Requests, Replies int64
	// HTTPConnections is for each listener. Each takes 30 to 60 KB.
	HTTPConnections, GRPCConnections int
	// WaitingCalls may wait for each lane.
	WaitingCalls int
	// LargeCalls is how many full batches, pages or files each lane has in hand.
	LargeCalls int
	// Hashes is how many passwords are hashed at once for owners, and as many for visitors. Each takes 19 MiB.
	Hashes int

	// ClickBuffers take 320 KiB each, and WaitingClicks, which await the store, 100 bytes each.
	ClickBuffers, WaitingClicks int
	// UnfoldedClicks is the length at which the click log is folded. Whoever reads it has that many in memory.
	UnfoldedClicks int
	// ClickedLinks is how many links a total has in memory at once, at 200 bytes each.
	ClickedLinks int
	// Profiles is how many links' owners and tags are remembered for their clicks' events, at 100 bytes each.
	Profiles int

	// BackupPart is how much of an upload to S3 is held at once. A file has at most 10,000 parts.
	BackupPart int64
}

// Wish is what the flags and the machine say.
type Wish struct {
	// Total and LinkCache are zero unless they were given.
	Total, LinkCache int64
	// Container is the limit of the process's control group, or zero. Machine is the memory that is installed.
	Container, Machine int64
	// Blocklists is the size of their files.
	Blocklists int64
	// HasStore is set for a node on the embedded store.
	HasStore bool
}

// Plan divides the memory, or says which flag leaves too little.
func Plan(w Wish) (Budget, error) {
	total := w.total()
	switch {
	case w.LinkCache != 0 && w.LinkCache < leastLinkCache:
		return Budget{}, errors.New("--cache-size must be at least 1MB")
	case w.Container > 0 && total > w.Container+mb: // the kernel rounds a limit down to its pages
		return Budget{}, fmt.Errorf("--memory is %s, but the container's limit is %s", size(total), size(w.Container))
	case total < Least && w.Total == 0:
		return Budget{}, fmt.Errorf("the container's limit is %s, and Pith needs at least %s", size(total), size(Least))
	case total < Least:
		return Budget{}, fmt.Errorf("--memory is %s, and Pith needs at least %s", size(total), size(Least))
	case total < w.needs() && w.LinkCache > 0:
		return Budget{}, fmt.Errorf("--cache-size of %s needs a --memory of %s, and there is %s; leave it out to have it fit",
			size(w.LinkCache), size(w.needs()), size(total))
	case total < w.needs():
		return Budget{}, fmt.Errorf("--blocklist of %s needs a --memory of %s, and there is %s",
			size(w.Blocklists), size(w.needs()), size(total))
	}
	linkCache := cmp.Or(w.LinkCache, w.linkCacheIn(total))
	working := total - withGarbage(linkCache) - w.listBytes()
	b := limitsFor(working)
	b.Total, b.LinkCache = total, linkCache
	if w.Total > 0 { // only then, as with the link cache
		b.StoreCache = max(b.StoreCache, working/10)
	}
	b.Heap = total - programBytes
	if w.HasStore && !storeIsInHeap {
		b.Heap -= b.StoreCache + b.StoreCache/8 // malloc wastes some
	}
	return b, nil
}

// OrAmple gives a part that was started without a budget, as by a test, the limits of a large machine.
func (b Budget) OrAmple() Budget { return cmp.Or(b, limitsFor(ampleWorking)) }

func (w Wish) total() int64 {
	return cmp.Or(w.Total, w.Container, max(w.Machine/2, Least, w.needs()))
}

// needs is rounded up to a figure that an error can advise.
func (w Wish) needs() int64 {
	return (leastWorking + withGarbage(max(w.LinkCache, leastLinkCache)) + w.listBytes() + mb - 1) / mb * mb
}

// listBytes is for a reload, which holds the old list, the new one, and the names in between.
func (w Wish) listBytes() int64 { return 4 * w.Blocklists }

// linkCacheIn gives links half of what is over the least budget. A cache costs memory even while it is empty, so
// it outgrows the usual one only in memory that the operator has named.
func (w Wish) linkCacheIn(total int64) int64 {
	spare := total - w.listBytes() - leastWorking
	room := min(spare, (spare+Least-leastWorking)/2)
	if w.Total == 0 {
		return min(room*4/5, usualLinkCache)
	}
	return room * 4 / 5
}

// withGarbage adds a quarter, for what the collector has yet to free.
func withGarbage(live int64) int64 { return live + live/4 }

func limitsFor(working int64) Budget {
	between := func(least, ample int64) int64 {
		return least + (ample-least)*(min(working, ampleWorking)-leastWorking)/(ampleWorking-leastWorking)
	}
	count := func(least, ample int64) int { return int(between(least, ample)) }
	return Budget{
		StoreCache:    between(32*mib, 192*mib),
		LinkMemtable:  between(4*mib, 32*mib),
		ClickMemtable: between(4*mib, 36*mib),
		EventMemtable: between(1*mib, 4*mib),

		Requests:        between(18*mib, 64*mib),
		Replies:         between(33*mib, 256*mib),
		HTTPConnections: count(1100, 10_000),
		GRPCConnections: count(128, 2048),
		WaitingCalls:    count(256, 2048),
		LargeCalls:      count(2, 8),
		Hashes:          count(1, 8),

		ClickBuffers:   count(16, 64),
		WaitingClicks:  count(100_000, 500_000),
		UnfoldedClicks: count(1<<16, 1<<19),
		ClickedLinks:   count(75_000, 1_000_000),
		Profiles:       count(1<<15, 1<<19),

		BackupPart: between(8, 64) * mib,
	}
}

func size(bytes int64) string { return humanize.SIWithDigits(float64(bytes), 3, "B") }
