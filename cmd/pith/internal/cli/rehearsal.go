package cli

import (
	"hash/maphash"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/internal/apierror"
)

// maxRehearsedKeys bounds the memory of a dry run.
const maxRehearsedKeys = 1_000_000

// rehearsal remembers the links that a dry run would have made, since the server forgets them after each batch.
type rehearsal struct {
	seed       maphash.Seed
	holders    map[uint64]uint64 // the hash of a key, to that of its target and owner
	limit      int
	overflowed bool
}

func newRehearsal(limit int) *rehearsal {
	return &rehearsal{seed: maphash.MakeSeed(), holders: map[uint64]uint64{}, limit: limit}
}

// check gives a row the outcome that it would have if the rows before it had been stored.
func (r *rehearsal) check(e *entry) {
	if e.Err != nil {
		return
	}
	key := maphash.String(r.seed, e.stored.GetKey())
	link := maphash.Comparable(r.seed, [2]string{e.stored.GetLongUrl(), e.stored.GetOwner()})
	switch holder, held := r.holders[key]; {
	case held && holder == link:
		e.existed = true
	case held && e.Link.GetKey() != "": // a derived key would give way to another
		e.stored, e.Err = nil, apierror.InField(pithv1.ErrorReason_ALIAS_TAKEN, "key", "%q is taken by an earlier row", e.Link.GetKey())
	case held, e.existed:
	case len(r.holders) < r.limit:
		r.holders[key] = link
	default:
		r.overflowed = true
	}
}
