package embedded

import (
	"io"
	"sync"

	"github.com/cockroachdb/pebble/v2"

	"github.com/pith-link/pith/server/internal/clicks/rollup"
)

// rollupMerger lets a fold add to a day's rollup without reading it. Pebble stores the name, and checks it.
func rollupMerger() *pebble.Merger {
	spares := new(sync.Pool) // a compaction merges for each of a million links
	spares.New = func() any { return &mergingRollup{spares: spares} }
	return &pebble.Merger{
		Name: "pith.rollup.v1",
		Merge: func(_, record []byte) (pebble.ValueMerger, error) {
			m := spares.Get().(*mergingRollup)
			m.record, m.decoded = append(m.record[:0], record...), false
			return m, nil
		},
	}
}

// mergingRollup decodes nothing until there is a second record: Pebble also "merges" a lone one, on each read.
type mergingRollup struct {
	spares    *sync.Pool
	record    []byte // the first, and at the end the result
	decoded   bool
	sum, next rollup.Rollup
}

func (m *mergingRollup) MergeOlder(record []byte) error { return m.MergeNewer(record) }

func (m *mergingRollup) MergeNewer(record []byte) error {
	if !m.decoded {
		if err := m.sum.Decode(m.record); err != nil {
			return err
		}
		m.decoded = true
	}
	if err := m.next.Decode(record); err != nil {
		return err
	}
	m.sum.Merge(&m.next)
	return nil
}

func (m *mergingRollup) Finish(bool) ([]byte, io.Closer, error) {
	if m.decoded {
		m.record = m.sum.Append(m.record[:0])
	}
	return m.record, m, nil
}

// Close is Pebble's word that it is done with the result.
func (m *mergingRollup) Close() error {
	m.spares.Put(m)
	return nil
}
