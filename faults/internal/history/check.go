package history

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/anishathalye/porcupine"
)

// Violation is a key whose history the promises do not allow.
type Violation struct {
	Key    string
	Reason string
	Ops    []Op
}

func (v Violation) String() string {
	lines := []string{fmt.Sprintf("key %s: %s", v.Key, v.Reason)}
	for _, op := range v.Ops {
		lines = append(lines, "  "+op.String())
	}
	return strings.Join(lines, "\n")
}

// Check returns the violations, by key. The outages must be in the order of their starts.
func (h History) Check() (violations []Violation) {
	byKey, keyOf := h.partition()
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		ops := byKey[key]
		if i := slices.IndexFunc(ops, func(op Op) bool { return op.showsLink() && keyOf[op.Target] != key }); i >= 0 {
			violations = append(violations, Violation{key, "the same request also made " + keyOf[ops[i].Target], ops})
		} else if !porcupine.CheckOperations(model(), h.operations(ops)) {
			violations = append(violations, Violation{key, "no order of these calls keeps the promises", ops})
		}
	}
	return violations
}

// showsLink tells whether the op proves that its key has its target.
func (op Op) showsLink() bool { return op.Target != "" && (op.Outcome == OK || op.Outcome == Gone) }

// partition sorts the ops by key. A Shorten that never learned its key goes to the one that its target turned up under.
func (h History) partition() (byKey map[string][]Op, keyOf map[string]string) {
	ops := slices.SortedFunc(slices.Values(h.Ops), func(a, b Op) int { return cmp.Compare(a.Call, b.Call) })
	byKey, keyOf = map[string][]Op{}, map[string]string{}
	for _, op := range ops {
		if op.showsLink() {
			keyOf[op.Target] = cmp.Or(keyOf[op.Target], op.Key)
		}
	}
	for _, op := range ops {
		if key := cmp.Or(op.Key, keyOf[op.Target]); key != "" {
			byKey[key] = append(byKey[key], op)
		}
	}
	return byKey, keyOf
}

// operations gives each op the span in which it may have taken effect.
func (h History) operations(ops []Op) (operations []porcupine.Operation) {
	alike := map[Op][]porcupine.Operation{}
	for _, op := range ops {
		operation := porcupine.Operation{Input: op, Call: int64(h.oldest(op, ops)), Return: int64(op.Return)}
		if op.Outcome == Unknown {
			operation.Return = math.MaxInt64
		}
		answer := Op{Kind: op.Kind, Target: op.Target, Outcome: op.Outcome}
		alike[answer] = append(alike[answer], operation)
	}
	for _, group := range alike {
		operations = append(operations, extremes(group)...)
	}
	return operations
}

// extremes keeps the search, which is exponential, small. A register never returns to a state, so of the calls with
// one answer, the first to begin, the first to end and the last to begin allow and forbid all that the rest do.
func extremes(alike []porcupine.Operation) []porcupine.Operation {
	if len(alike) <= 3 {
		return alike
	}
	byCall := func(a, b porcupine.Operation) int { return cmp.Compare(a.Call, b.Call) }
	byReturn := func(a, b porcupine.Operation) int { return cmp.Compare(a.Return, b.Return) }
	return []porcupine.Operation{slices.MinFunc(alike, byCall), slices.MinFunc(alike, byReturn), slices.MaxFunc(alike, byCall)}
}
