package faults

import (
	"math"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/pith-link/pith/faults/internal/history"
	"github.com/pith-link/pith/faults/internal/rig"
)

// fault breaks something, calls wait, and repairs it.
type fault struct {
	name   string
	strike func(wait func())
}

// trial records a workload under rounds of faults, each round in an order of its own, and checks the history.
func (r *recorder) trial(faults ...fault) {
	seed := newSeed(r.t)
	random := rand.New(rand.NewPCG(seed, math.MaxUint64))
	wait := func() { time.Sleep(100*time.Millisecond + upTo(random, 400*time.Millisecond)) }
	// Faults stretch the windows, and a restart empties a cache. Only a calm shows that the usual window is kept.
	faults = append(faults, fault{"calm", func(func()) { time.Sleep(2 * history.Window) }})

	stop := startWorkload(r, seed)
	for range setting(r.t, "PITH_FAULT_ROUNDS", 1) {
		for _, i := range random.Perm(len(faults)) {
			wait()
			r.t.Logf("%9.4fs %s", r.now().Seconds(), faults[i].name)
			faults[i].strike(wait)
		}
	}
	wait()
	stop()
	r.readEverything()

	violations := r.history.Check()
	for _, violation := range violations[:min(len(violations), 5)] {
		r.t.Error(violation)
	}
	require.Zero(r.t, len(violations), "keys that broke a promise, with the outages %v", r.history.Outages)
	r.requireVariety()
}

// readEverything asks every process for every link, until it answers and has heard of any takedown, or should have.
func (r *recorder) readEverything() {
	ctx, giveUp := r.t.Context(), in(history.LongWindow+history.Window)
	await(r.t, giveUp, "the first server answers", func() bool { return r.resolve(ctx, r.servers[0], "never").Outcome != history.Unknown })
	listed, disabled := r.list(ctx, r.servers[0]), map[string]bool{}
	for _, op := range r.history.Ops {
		if op.Kind == history.Shorten && op.Outcome == history.OK && !listed[op.Key] {
			r.t.Errorf("%s is not in its owner's list: %s", op.Key, op)
		}
		disabled[op.Key] = disabled[op.Key] || op.Outcome == history.Gone || op.Kind == history.Disable && op.Outcome == history.OK
	}
	var (
		readers errgroup.Group
		silent  sync.Once
	)
	readers.SetLimit(workloadClients)
	for key, gone := range disabled {
		for _, at := range r.all {
			readers.Go(func() error {
				for ; key != ""; time.Sleep(100 * time.Millisecond) {
					late := time.Now().After(giveUp)
					outcome := r.visit(ctx, at, key).Outcome
					if late && outcome == history.Unknown {
						silent.Do(func() { r.t.Errorf("%s has not recovered", at.Name) })
					}
					if late || outcome != history.Unknown && (!gone || outcome != history.OK) {
						break
					}
				}
				return nil
			})
		}
	}
	require.NoError(r.t, readers.Wait())
}

// requireVariety keeps a history in which nothing happened from passing.
func (r *recorder) requireVariety() {
	for kind, outcomes := range map[history.Kind][]history.Outcome{
		history.Shorten: {history.OK, history.Taken, history.Unknown},
		history.Disable: {history.OK},
		history.Read:    {history.OK, history.Gone, history.NotFound, history.Unknown},
	} {
		for _, outcome := range outcomes {
			require.NotZero(r.t, r.history.Count(kind, outcome), "no %s was %s", kind, outcome)
		}
	}
	r.t.Logf("checked %d calls: %d creates and %d takedowns were acknowledged, %d and %d got no answer", len(r.history.Ops),
		r.history.Count(history.Shorten, history.OK), r.history.Count(history.Disable, history.OK),
		r.history.Count(history.Shorten, history.Unknown), r.history.Count(history.Disable, history.Unknown))
}

// usualFaults are those that need no shared store. The edge's lines lead to the servers, in their order.
func (r *recorder) usualFaults(edge *rig.Process, edgeLines []*rig.Proxy) []fault {
	cuttingOffEdge := func(strike func(wait func())) func(func()) {
		return func(wait func()) {
			r.outage(func() { strike(wait); awaitUpstream(r.t, edge) }, edge.Name)
		}
	}
	faults := []fault{
		{"kill the edge", killing(edge)},
		{"cut the edge off", cuttingOffEdge(losing(rig.Replies, edgeLines...))},
	}
	var clientLines []*rig.Proxy
	for _, s := range r.servers {
		clientLines = append(clientLines, s.line)
		faults = append(faults, fault{"kill " + s.Name, cuttingOffEdge(killing(s.Process))})
	}
	return append(faults,
		fault{"lose the clients' replies", losing(rig.Replies, clientLines...)},
		fault{"delay the clients' requests", delaying(rig.Requests, clientLines...)},
	)
}

func killing(p *rig.Process) func(wait func()) {
	return func(wait func()) {
		p.Kill()
		wait()
		p.Start()
	}
}

// losing holds what goes in one direction, and then cuts the lines, so that it never arrives.
func losing(direction rig.Direction, lines ...*rig.Proxy) func(wait func()) {
	return func(wait func()) {
		delaying(direction, lines...)(func() {
			wait()
			for _, line := range lines {
				line.Cut()
			}
			wait()
		})
	}
}

func delaying(direction rig.Direction, lines ...*rig.Proxy) func(wait func()) {
	return func(wait func()) {
		for _, line := range lines {
			line.Hold(direction)
		}
		wait()
		for _, line := range lines {
			line.Heal()
		}
	}
}
