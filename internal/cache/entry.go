package cache

import (
	"encoding/binary"
	"strings"
	"time"

	"github.com/pith-link/pith/internal/link"
)

// entry is a destination packed into one string:
//
//	generation (4 bytes), second of loading (4), state and flags (1), ID's length (2), ID, [three times (24)], target
//
// It has the whole key, so two keys with one hash can't be mistaken for each other. A miss has no state.
type entry string

const (
	stateAt     = 8
	keyLengthAt = 9
	keyAt       = 11

	hasTimes    = 0x80
	forwards    = 0x40
	hasPassword = 0x20
	hasLimit    = 0x10
	stateBits   = 0x0f

	hasPreview = 0x8000 // beside the ID's length, which never needs that bit
)

func newEntry(d link.Destination, generation uint32, loaded time.Time) entry {
	timed, state := !d.ExpiresAt.IsZero() || !d.BlockLapsesAt.IsZero() || !d.StartsAt.IsZero(), byte(d.State)
	if timed {
		state |= hasTimes
	}
	if d.ForwardQuery {
		state |= forwards
	}
	if d.HasPassword {
		state |= hasPassword
	}
	if d.HasLimit {
		state |= hasLimit
	}
	idLength := uint16(len(d.ID))
	if d.HasPreview {
		idLength |= hasPreview
	}
	head := binary.LittleEndian.AppendUint32(make([]byte, 0, keyAt+link.MaxIDLength+24), generation)
	head = binary.LittleEndian.AppendUint32(head, uint32(loaded.Unix()))
	head = append(binary.LittleEndian.AppendUint16(append(head, state), idLength), d.ID...)
	if timed {
		head = binary.LittleEndian.AppendUint64(head, uint64(d.ExpiresAt.UnixMicro()))
		head = binary.LittleEndian.AppendUint64(head, uint64(d.BlockLapsesAt.UnixMicro()))
		head = binary.LittleEndian.AppendUint64(head, uint64(d.StartsAt.UnixMicro()))
	}
	return entry(string(head) + d.Target)
}

func (e entry) generation() uint32 { return binary.LittleEndian.Uint32([]byte(e[:4])) }

func (e entry) age(now time.Time) time.Duration {
	return time.Duration(int32(uint32(now.Unix())-binary.LittleEndian.Uint32([]byte(e[4:8])))) * time.Second
}

func (e entry) isMiss() bool { return e[stateAt]&stateBits == 0 }

func (e entry) idLength() uint16 { return binary.LittleEndian.Uint16([]byte(e[keyLengthAt:keyAt])) }

func (e entry) id() link.ID { return link.ID(e[keyAt:][:e.idLength()&^hasPreview]) }

func (e entry) destination() link.Destination {
	d := link.Destination{ID: e.id(), State: link.State(e[stateAt] & stateBits), ForwardQuery: e[stateAt]&forwards != 0}
	d.HasPassword, d.HasLimit = e[stateAt]&hasPassword != 0, e[stateAt]&hasLimit != 0
	d.HasPreview = e.idLength()&hasPreview != 0
	rest := e[keyAt+len(d.ID):]
	if e[stateAt]&hasTimes != 0 {
		d.ExpiresAt, d.BlockLapsesAt, d.StartsAt, rest = rest.time(), rest[8:].time(), rest[16:].time(), rest[24:]
	}
	d.Target = string(rest)
	return d
}

// answer is for callers who may keep it, and so must not share a page of the arena.
func (e entry) answer() (link.Destination, error) {
	if e.isMiss() {
		return link.Destination{}, link.ErrNotFound
	}
	return entry(strings.Clone(string(e))).destination(), nil
}

func (e entry) time() time.Time {
	return time.UnixMicro(int64(binary.LittleEndian.Uint64([]byte(e[:8])))).UTC()
}
