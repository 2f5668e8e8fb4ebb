package scylla

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/internal/wire"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
)

// A piece that has been folded is overwritten with an empty one, which lives for as long as its batch could come
// again. With these fixed timestamps it outranks any delivery of the piece, whenever and wherever that is made.
const (
	pieceTimestamp  int64 = 1
	foldedTimestamp int64 = 2
	foldedLife            = 2 * click.MaxBatchAge

	// piecesPerPage is more than largeRows because most of a busy link's pieces are empty.
	piecesPerPage = 512
)

type pieceID struct {
	slot  slot
	batch click.BatchID
}

// mark says that a slot may have pieces that were written in a region.
type mark struct {
	Slot    slot
	Region  int8
	Written int64
}

// markedDay is the marks of one day, in order.
type markedDay struct {
	day   rollup.Day
	marks []mark
}

func markedDays(ctx context.Context, d *datacenter, key string, first, last slot) (days []markedDay, err error) {
	read := cql(`SELECT slot, region, writetime(marked) AS written FROM click_marks WHERE key = ? AND slot >= ? AND slot <= ?`, key, first, last)
	err = eachRow(ctx, d, read, smallRows, func(m mark) error {
		if len(days) == 0 || days[len(days)-1].day != m.Slot.day() {
			days = append(days, markedDay{day: m.Slot.day()})
		}
		days[len(days)-1].marks = append(days[len(days)-1].marks, m)
		return nil
	})
	return days, err
}

// eachPiece visits the pieces that are yet to be emptied. visit must not keep the rollup.
func eachPiece(ctx context.Context, d *datacenter, key string, marks []mark, visit func(pieceID, *rollup.Rollup) error) error {
	type pieceRow struct {
		Slot            slot
		BatchID, Rollup []byte
	}
	marked := make([]slot, len(marks))
	for i, m := range marks {
		marked[i] = m.Slot
	}
	var piece rollup.Rollup
	for slots := range slices.Chunk(slices.Compact(marked), maxInList) {
		read := cql(`SELECT slot, batch_id, rollup FROM click_pieces WHERE key = ? AND slot IN ?`, key, slots)
		err := eachRow(ctx, d, read, piecesPerPage, func(row pieceRow) error {
			if len(row.Rollup) == 0 {
				return nil
			}
			if err := piece.Decode(row.Rollup); err != nil || len(row.BatchID) != len(click.BatchID{}) {
				return fmt.Errorf("clicks of %s: %w", key, wire.ErrCorrupt)
			}
			return visit(pieceID{row.Slot, click.BatchID(row.BatchID)}, &piece)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func emptyPieces(ctx context.Context, d *datacenter, key string, pieces []pieceID) error {
	writes := make([]statement, len(pieces))
	for i, p := range pieces {
		writes[i] = cql(`UPDATE click_pieces USING TTL ? AND TIMESTAMP ? SET rollup = 0x WHERE key = ? AND slot = ? AND batch_id = ?`,
			ttl(foldedLife), foldedTimestamp, key, p.slot, p.batch[:])
	}
	return d.execAll(ctx, writes)
}

func encodePieceIDs(pieces []pieceID) (data []byte) {
	for _, p := range pieces {
		data = append(binary.AppendUvarint(data, uint64(p.slot)), p.batch[:]...)
	}
	return data
}

func decodePieceIDs(data []byte) (pieces []pieceID, err error) {
	r := wire.NewReader(data)
	for r.More() {
		pieces = append(pieces, pieceID{slot(r.Uvarint()), click.BatchID(r.Fixed(len(click.BatchID{})))})
	}
	return pieces, r.Finish()
}
