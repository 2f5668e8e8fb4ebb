package embedded

import (
	"encoding/binary"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/cockroachdb/pebble/v2/objstorage/objstorageprovider"
	"github.com/cockroachdb/pebble/v2/sstable"
	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/internal/wire"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
)

// clicksPerRawRow bounds what a page of raw clicks must decode.
const clicksPerRawRow = 1024

// writeTables turns the folding clicks into finished tables, which need not pass through the log or the memtable.
func (s *clickStore) writeTables(pace *breather) (paths []string, err error) {
	s.rawRows = slices.Grow(s.rawRows, maxPendingBytes) // as rows, clicks take less than while pending
	raw := rawRowSet{unique: rand.Uint64(), byQuarter: map[rollup.Quarter][]byte{}, spare: s.rawRows}
	mark, err := s.writeTable("mark", func(table *sstable.Writer) error { return table.Set([]byte{foldedRow}, encodeFixed(s.foldUpTo)) })
	if err != nil {
		return nil, err
	}
	rollups, err := s.writeTable("rollups", func(table *sstable.Writer) error { return s.writeRollups(table, &raw, pace) })
	if err != nil {
		return nil, err
	}
	// Raw rows get a table of their own, which overlaps only the last quarter-hour's and so is seldom rewritten.
	raws, err := s.writeTable("raw", func(table *sstable.Writer) error { return raw.writeTo(table, pace) })
	return []string{mark, raws, rollups}, err
}

// writeRollups passes over the links in order, and gathers their raw rows on the way.
func (s *clickStore) writeRollups(table *sstable.Writer, raw *rawRowSet, pace *breather) error {
	var (
		builder     rollup.Builder
		r           rollup.Rollup
		row, record []byte
	)
	for key, clicks := range s.folding.byLink(pace) {
		pace.step()
		for day, ofDay := range runs(clicks, dayOf) {
			builder.Build(&r, ofDay)
			row, record = rollupKey(row[:0], key, day), r.Append(record[:0])
			if err := table.Merge(row, record); err != nil {
				return err
			}
		}
		if !s.skipRaw {
			raw.add(clicks)
		}
	}
	return nil
}

func (s *clickStore) writeTable(name string, fill func(*sstable.Writer) error) (path string, err error) {
	path = s.disk.fs.PathJoin(s.disk.dir, "clicks", "fold-"+name)
	file, err := s.disk.fs.Create(path, vfs.WriteCategoryUnspecified)
	if err != nil {
		return "", err
	}
	table := sstable.NewWriter(objstorageprovider.NewFileWritable(file), s.options.MakeWriterOptions(1, s.db.TableFormat()))
	if err := errors.Join(fill(table), table.Close()); err != nil {
		return "", errors.Join(err, s.disk.fs.Remove(path))
	}
	return path, nil
}

// rawRowSet reorders raw rows, which are made link by link, to go quarter-hour by quarter-hour.
type rawRowSet struct {
	byQuarter   map[rollup.Quarter][]byte // keys and records, each with its length
	spare       []byte                    // memory for the first quarter-hour's
	unique      uint64
	row, record []byte
}

func (s *rawRowSet) add(clicksOfLink []click.Click) {
	for quarter, clicks := range runs(clicksOfLink, quarterOf) {
		rows := s.byQuarter[quarter]
		if rows == nil {
			rows, s.spare = s.spare, nil
		}
		for chunk := range slices.Chunk(clicks, clicksPerRawRow) {
			s.unique++
			last := chunk[len(chunk)-1]
			s.row = binary.BigEndian.AppendUint64(rawKey(s.row[:0], quarter, last.Key, last.UnixMilli), s.unique)
			s.record = click.AppendClicks(s.record[:0], chunk)
			rows = append(binary.AppendUvarint(rows, uint64(len(s.row))), s.row...)
			rows = append(binary.AppendUvarint(rows, uint64(len(s.record))), s.record...)
		}
		s.byQuarter[quarter] = rows
	}
}

func (s *rawRowSet) writeTo(table *sstable.Writer, pace *breather) error {
	for _, quarter := range slices.Sorted(maps.Keys(s.byQuarter)) {
		for rows := wire.NewReader(s.byQuarter[quarter]); rows.More(); pace.step() {
			if err := table.Set(rows.Bytes(), rows.Bytes()); err != nil {
				return err
			}
		}
	}
	return nil
}
