package history

import (
	"slices"
	"time"
)

// The times in which a write is promised to reach the other processes.
const (
	// Window is for a takedown, and for a new link where its key had just been missed.
	Window = time.Second
	// LongWindow is for a takedown while the bus is down, or whose node died in the middle of it.
	LongWindow = time.Minute
)

// oldest is the earliest instant whose state an op may show. ops are all those of its key.
func (h History) oldest(op Op, ops []Op) time.Duration {
	var lag time.Duration
	var outdatedBy Kind
	switch {
	case op.Kind == Read && op.Outcome == NotFound:
		lag, outdatedBy = Window, Shorten
	case op.Kind == Read && op.Outcome == OK:
		lag, outdatedBy = LongWindow, Disable
	default:
		return op.Call
	}
	for _, write := range ops {
		if write.Kind == outdatedBy && write.Outcome == OK && h.due(write, op.At, ops) < op.Call {
			return op.Call
		}
	}
	since := op.Call - lag
	for _, outage := range slices.Backward(h.Outages) {
		if outage.CutOff == op.At && outage.From <= op.Return && since <= outage.To {
			since = min(since, outage.From-lag)
		}
	}
	return since
}

// due is when a process must show an acknowledged write.
func (h History) due(write Op, at string, ops []Op) time.Duration {
	mayHaveMissed := func(op Op) bool { return op.Kind == Read && op.Call <= write.Return }
	if at == write.At || write.Kind == Shorten && !slices.ContainsFunc(ops, mayHaveMissed) {
		return write.Return
	}
	due := write.Return + Window
	for _, outage := range h.Outages {
		switch {
		case outage.To < write.Call || due < outage.From:
		case outage.CutOff == at:
			due = max(due, outage.To+Window)
		case outage.CutOff == "" && write.Kind == Disable:
			due = max(due, write.Return+LongWindow)
		}
	}
	return due
}
