package rollup

import (
	"encoding/binary"

	"github.com/pith-link/pith/internal/wire"
)

// Append encodes the rollup. Both stores keep this encoding, so it is part of their formats.
// Cells are written in runs that share a quarter-hour and a dimension, each value as its step from the last.
func (r *Rollup) Append(dst []byte) []byte {
	dst = binary.AppendUvarint(dst, uint64(r.Day))
	dst = binary.AppendUvarint(dst, uint64(len(r.referrers)))
	for _, host := range r.referrers {
		dst = wire.AppendString(dst, host)
	}
	for rest := r.cells; len(rest) > 0; {
		first, n := rest[0].id, 1
		for n < len(rest) && rest[n].id>>32 == first>>32 {
			n++
		}
		dst = append(binary.AppendUvarint(dst, uint64(n)), byte(first.quarter()), byte(first.dimension()))
		var previous uint32
		for _, c := range rest[:n] {
			dst = binary.AppendUvarint(dst, uint64(c.id.value()-previous))
			dst = binary.AppendUvarint(dst, uint64(c.clicks))
			previous = c.id.value()
		}
		rest = rest[n:]
	}
	return r.Visitors.append(append(dst, 0))
}

// Decode replaces the rollup with one that Append wrote, reusing its memory.
func (r *Rollup) Decode(data []byte) error {
	in := wire.NewReader(data)
	r.Day, r.referrers, r.cells = Day(in.Uvarint()), r.referrers[:0], r.cells[:0]
	for range in.Count(1) {
		r.referrers = append(r.referrers, in.Text())
	}
	if len(r.referrers) > MaxReferrers {
		in.Fail()
	}
	for n := in.Count(2); n > 0; n = in.Count(2) {
		r.readRun(&in, n)
	}
	r.Visitors.read(&in)
	return in.Finish()
}

// readRun refuses cells that Label, Merge or Stats would trip over: a backup can bring any bytes.
func (r *Rollup) readRun(in *wire.Reader, n int) {
	quarter, dimension := Quarter(in.Byte()), Dimension(in.Byte())
	base, values := newCellID(quarter, dimension, 0), uint64(dimension.Values())
	if dimension == Referrer {
		values = uint64(firstHost + len(r.referrers))
	}
	cells := r.cells
	if quarter >= quartersPerDay || len(cells) > 0 && cells[len(cells)-1].id >= base {
		in.Fail()
	}
	var value uint64
	for i := range n {
		step, clicks := in.UvarintPair()
		if step >= values-value || step == 0 && i > 0 || int64(clicks) <= 0 {
			in.Fail()
			return
		}
		value += step
		cells = append(cells, cell{base + cellID(value), int64(clicks)})
	}
	r.cells = cells
}
