package rollup

import (
	"cmp"
	"slices"
)

// MaxReferrers is how many referrers a rollup names. Visitors choose them, so the rest must be folded together.
const MaxReferrers = 250

// The value of a Referrer cell is foldedHosts, or firstHost plus an index into Rollup.referrers.
const (
	foldedHosts = 0
	firstHost   = 1
)

func (r *Rollup) referrerValue(known map[string]uint32, host string) uint32 {
	value, ok := known[host]
	if !ok {
		value = uint32(len(r.referrers)) + firstHost
		known[host] = value
		r.referrers = append(r.referrers, host)
	}
	return value
}

// withReferrers returns the cell as it is once the host at each index has the value at that index.
func (c cell) withReferrers(values []uint32) cell {
	if c.id.dimension() == Referrer && c.id.value() != foldedHosts {
		c.id = newCellID(c.id.quarter(), Referrer, values[c.id.value()-firstHost])
	}
	return c
}

// capReferrers keeps the referrers with the most clicks; among equals, those that came first.
func (r *Rollup) capReferrers() {
	if len(r.referrers) <= MaxReferrers {
		return
	}
	clicks, ranking := make([]int64, len(r.referrers)), make([]int, len(r.referrers))
	for count := range r.Counts(Referrer) {
		if count.Value != foldedHosts {
			clicks[count.Value-firstHost] += count.Clicks
		}
	}
	for i := range ranking {
		ranking[i] = i
	}
	slices.SortFunc(ranking, func(a, b int) int { return cmp.Or(cmp.Compare(clicks[b], clicks[a]), cmp.Compare(a, b)) })

	kept, values := make([]string, MaxReferrers), make([]uint32, len(r.referrers))
	for rank, index := range ranking[:MaxReferrers] {
		kept[rank], values[index] = r.referrers[index], uint32(rank)+firstHost
	}
	r.referrers = kept
	for i, c := range r.cells {
		r.cells[i] = c.withReferrers(values)
	}
	r.tidy()
}
