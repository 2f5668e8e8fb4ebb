package history

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// call is an op on the key "k" that begins at that millisecond, and takes five.
func call(ms time.Duration, at string, kind Kind, outcome Outcome, target string) Op {
	return Op{Kind: kind, At: at, Key: "k", Target: target, Outcome: outcome, Call: ms * time.Millisecond, Return: (ms + 5) * time.Millisecond}
}

func withKey(key string, op Op) Op {
	op.Key = key
	return op
}

// outage takes milliseconds too.
func outage(cutOff string, from, to time.Duration) []Outage {
	return []Outage{{CutOff: cutOff, From: from * time.Millisecond, To: to * time.Millisecond}}
}

func TestCheck(t *testing.T) {
	var (
		missed        = call(0, "b", Read, NotFound, "")
		made          = call(10, "a", Shorten, OK, "x")
		maybeMade     = call(10, "a", Shorten, Unknown, "x")
		disabled      = call(100, "a", Disable, OK, "")
		maybeDisabled = call(100, "a", Disable, Unknown, "")
	)
	found := func(ms time.Duration, at string) Op { return call(ms, at, Read, OK, "x") }
	gone := func(ms time.Duration, at string) Op { return call(ms, at, Read, Gone, "") }
	notFound := func(ms time.Duration, at string) Op { return call(ms, at, Read, NotFound, "") }

	// Each case has one last call that is allowed, and a like one that is not.
	for name, c := range map[string]struct {
		before             []Op
		outages            []Outage
		allowed, forbidden Op
	}{
		"a new link resolves everywhere at once": {
			before: []Op{made}, allowed: notFound(12, "b"), forbidden: notFound(20, "b"),
		},
		"a cached miss lasts a second": {
			before: []Op{missed, made}, allowed: notFound(1000, "b"), forbidden: notFound(1020, "b"),
		},
		"but not where the link was made": {
			before: []Op{missed, made}, allowed: notFound(20, "b"), forbidden: notFound(20, "a"),
		},
		"a link is not lost while the bus is down": {
			before: []Op{missed, made}, outages: outage("", 0, 5000), allowed: call(2000, "b", Read, Unknown, ""), forbidden: notFound(2000, "b"),
		},
		"a link that was seen stays": {
			before: []Op{maybeMade, found(20, "a")}, allowed: notFound(1000, "b"), forbidden: notFound(1030, "b"),
		},
		"a target never changes": {
			before:  []Op{made, call(20, "b", Shorten, Unknown, "y")},
			allowed: found(30, "a"), forbidden: call(30, "a", Read, OK, "y"),
		},
		"an alias has one winner": {
			before: []Op{made}, allowed: call(10, "b", Shorten, Taken, "y"), forbidden: call(10, "b", Shorten, OK, "y"),
		},
		"a key is not reused after a takedown": {
			before: []Op{made, disabled}, allowed: call(200, "b", Shorten, OK, "x"), forbidden: call(200, "b", Shorten, OK, "y"),
		},
		"a retry is not refused its own alias": {
			before: []Op{maybeMade}, allowed: call(20, "b", Shorten, OK, "x"), forbidden: call(20, "b", Shorten, Taken, "x"),
		},
		"a retry makes no second link": {
			before:  []Op{withKey("", maybeMade), call(20, "b", Shorten, OK, "x")},
			allowed: call(30, "a", Listed, OK, "x"), forbidden: withKey("other", call(30, "a", Listed, OK, "x")),
		},
		"a link comes from a request": {
			before: []Op{withKey("", maybeMade)}, allowed: call(30, "a", Listed, OK, "x"), forbidden: call(30, "a", Listed, OK, "y"),
		},
		"a call that timed out may happen late, but not early": {
			before: []Op{maybeMade, notFound(90_000, "a")}, allowed: found(99_000, "a"), forbidden: found(0, "a"),
		},
		"a link is gone only if disabled": {
			before: []Op{made, maybeDisabled}, allowed: gone(100, "b"), forbidden: gone(90, "b"),
		},
		"a takedown holds at once on its node": {
			before: []Op{made, disabled}, allowed: found(110, "b"), forbidden: found(110, "a"),
		},
		"and within a second elsewhere": {
			before: []Op{made, disabled, gone(110, "a")}, allowed: found(1100, "b"), forbidden: found(1110, "b"),
		},
		"among many reads too": {
			before:  []Op{made, found(20, "b"), found(30, "b"), found(40, "b"), disabled, found(200, "b"), gone(300, "b"), gone(5000, "b")},
			allowed: gone(3000, "b"), forbidden: found(3000, "b"),
		},
		"and within a minute without the bus": {
			before: []Op{made, disabled}, outages: outage("", 50, 150), allowed: found(60_100, "b"), forbidden: found(60_110, "b"),
		},
		"and within a minute if its node died": {
			before: []Op{made, maybeDisabled, gone(200, "a")}, allowed: found(60_200, "b"), forbidden: found(60_210, "b"),
		},
		"an outage excuses no earlier takedown": {
			before: []Op{made, disabled}, outages: outage("", 2000, 9000), allowed: gone(3000, "b"), forbidden: found(3000, "b"),
		},
		"only what is cut off is older": {
			before: []Op{made, disabled}, outages: outage("b", 50, 90_000), allowed: found(80_000, "b"), forbidden: found(80_000, "c"),
		},
		"and only while it is": {
			before: []Op{made, disabled}, outages: outage("b", 50, 5000), allowed: found(5900, "b"), forbidden: found(6100, "b"),
		},
		"a list is never old": {
			before: []Op{made, disabled}, allowed: call(110, "b", Listed, Gone, "x"), forbidden: call(110, "b", Listed, OK, "x"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			require.Empty(t, History{append([]Op{c.allowed}, c.before...), c.outages}.Check())
			require.Len(t, History{append([]Op{c.forbidden}, c.before...), c.outages}.Check(), 1)
		})
	}
}
