package history

import "github.com/anishathalye/porcupine"

// register is a key's state. It is absent while it has no target.
type register struct {
	target   string
	disabled bool
}

func model() porcupine.Model {
	return porcupine.Model{
		Init: func() any { return register{} },
		Step: func(state, op, _ any) (bool, any) { return state.(register).step(op.(Op)) },
	}
}

// step tells whether a store in this state could give op its outcome, and what state it is in then.
func (r register) step(op Op) (possible bool, next register) {
	var outcome Outcome
	switch next = r; {
	case op.Kind == Shorten && r.target == "":
		outcome, next.target = OK, op.Target
	case op.Kind == Shorten && r.target == op.Target: // a retry gets the first answer, whatever has happened since
		outcome = OK
	case op.Kind == Shorten:
		outcome = Taken
	case r.target == "":
		outcome = NotFound
	case op.Kind == Disable:
		outcome, next.disabled = OK, true
	case op.Target != "" && op.Target != r.target:
		return false, r
	case r.disabled:
		outcome = Gone
	default:
		outcome = OK
	}
	return op.Outcome == outcome || op.Outcome == Unknown, next
}
