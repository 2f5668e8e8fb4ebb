package embedded

import (
	"context"
	"encoding/binary"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/objstorage/objstorageprovider"
	"github.com/cockroachdb/pebble/v2/sstable"
	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/internal/wire"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
)

const (
	// clicksPerRawRow bounds what a page of raw clicks must decode.
	clicksPerRawRow = 1024
	// foldEvery keeps a quiet node from holding weeks of clicks, which each Stats would have to sum again.
	foldEvery = time.Hour
	// forgetEvery is how often old seen rows are deleted, which has a compaction rewrite the rest.
	forgetEvery = time.Hour
)

// fold turns the pending batches into raw rows and rollups. It writes them as finished tables, past the log and the
// memtable, and Pebble takes those in atomically, with the mark that the batches are folded. The caller holds s.writing.
func (s *clickStore) fold() error {
	if len(s.pending.clicks) == 0 {
		s.foldedAt = s.now()
		return nil
	}
	s.rawRows = slices.Grow(s.rawRows, maxPendingBytes) // as rows, clicks take less than while pending
	raw := rawRowSet{unique: rand.Uint64(), byQuarter: map[rollup.Quarter][]byte{}, spare: s.rawRows}
	pace := &breather{rush: s.disk.rush, ratio: 2}
	mark, err := s.writeTable("mark", func(table *sstable.Writer) error { return table.Set([]byte{foldedRow}, nil) })
	if err != nil {
		return err
	}
	rollups, err := s.writeTable("rollups", func(table *sstable.Writer) error { return s.writeRollups(table, &raw, pace) })
	if err != nil {
		return err
	}
	// Raw rows get a table of their own, which overlaps only the last quarter-hour's and so is seldom rewritten.
	raws, err := s.writeTable("raw", func(table *sstable.Writer) error { return raw.writeTo(table, pace) })
	if err != nil {
		return err
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.db.Ingest(context.Background(), []string{mark, raws, rollups}); err != nil {
		return err
	}
	s.pending.reset()
	s.foldedAt = s.now()
	return s.deleteFolded()
}

// deleteFolded needs no sync: it is in the log before any later batch, and if it is lost, so that the mark stays,
// the next start does it again.
func (s *clickStore) deleteFolded() error {
	write := s.db.NewBatch()
	_ = write.DeleteRange([]byte{pendingRows}, []byte{foldedRow + 1}, nil)
	if now := s.now(); now.Sub(s.forgotAt) >= forgetEvery {
		s.forgotAt = now
		_ = write.DeleteRange([]byte{seenRows}, batchKey(seenRows, click.NewBatchID(now.Add(-2*click.MaxBatchAge))), nil)
	}
	if err := commit(write, pebble.NoSync); err != nil {
		return err
	}
	_, err := s.db.AsyncFlush() // with little to write, and the next fold's batches get a whole memtable
	return err
}

// foldNow is for the readers of raw rows, who are rare enough not to need a view of what is pending. It may dip
// into the disk's reserve, but only once: below the reserve no more clicks become pending.
func (s *clickStore) foldNow() error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.fold()
}

// writeRollups passes over the pending links in order, and gathers their raw rows on the way.
func (s *clickStore) writeRollups(table *sstable.Writer, raw *rawRowSet, pace *breather) error {
	var (
		builder     rollup.Builder
		r           rollup.Rollup
		row, record []byte
	)
	for key, clicks := range s.pending.byLink(pace) {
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
	table := sstable.NewWriter(objstorageprovider.NewFileWritable(file), s.options.MakeWriterOptions(0, s.db.TableFormat()))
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
