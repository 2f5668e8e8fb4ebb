// Package history checks what clients saw against Pith's promises.
//
// Each key is a register that goes from absent to active to disabled. Writes must be linearizable; one that got no
// answer may take effect at any later time, or never. A read comes from a cache, so it may be older than its call,
// but not once a write is due at the process that it asked.
package history

import (
	"fmt"
	"time"
)

// Kind is what a client asked for.
type Kind string

// The kinds. A Read is a Resolve or a redirect, and a Listed is a row of ListLinks.
const (
	Shorten Kind = "shorten"
	Disable Kind = "disable"
	Read    Kind = "read"
	Listed  Kind = "listed"
)

// Outcome is what a client was told.
type Outcome string

// The outcomes. Unknown is any failure that says nothing of the link, such as a timeout or a 503.
const (
	OK       Outcome = "ok"
	Taken    Outcome = "taken"
	Gone     Outcome = "gone"
	NotFound Outcome = "not found"
	Unknown  Outcome = "unknown"
)

// Op is one call. Its times count from the start of the history.
type Op struct {
	Kind Kind
	// At names the process that was called.
	At string
	// Key is empty for a Shorten without an alias that got no answer.
	Key string
	// Target is what a Shorten sent, or what a Read or a Listed got. Only the retries of one request may share one.
	Target       string
	Outcome      Outcome
	Call, Return time.Duration
}

func (op Op) String() string {
	return fmt.Sprintf("%9.4fs to %9.4fs  %s at %s: %s %s", op.Call.Seconds(), op.Return.Seconds(), op.Kind, op.At, op.Outcome, op.Target)
}

// Outage is a time in which the promises allow more.
type Outage struct {
	// CutOff names a process that could not reach its store or its upstream. Empty means that the bus was down.
	CutOff   string
	From, To time.Duration
}

// History is all that clients saw in one region.
type History struct {
	Ops     []Op
	Outages []Outage
}

// Count is how many calls of a kind had that outcome.
func (h History) Count(kind Kind, outcome Outcome) (n int) {
	for _, op := range h.Ops {
		if op.Kind == kind && op.Outcome == outcome {
			n++
		}
	}
	return n
}
