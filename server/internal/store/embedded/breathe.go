package embedded

import (
	"runtime"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
)

const (
	breatheEvery = 700 * time.Microsecond
	breath       = 1500 * time.Microsecond
)

// breathingFS makes whoever writes a table pause now and then, if there is only one core. Go looks at the network
// when it has nothing else to do, or else every 10 ms, so a fold or a compaction would make each redirect wait that long.
type breathingFS struct{ vfs.FS }

func (b breathingFS) Create(name string, category vfs.DiskWriteCategory) (vfs.File, error) {
	file, err := b.FS.Create(name, category)
	if err != nil || runtime.NumCPU() > 1 || category == "pebble-wal" {
		return file, err
	}
	return &breathingFile{File: file}, nil
}

type breathingFile struct {
	vfs.File
	breathed time.Time
}

func (f *breathingFile) Write(data []byte) (int, error) {
	if time.Since(f.breathed) > breatheEvery {
		time.Sleep(breath)
		f.breathed = time.Now()
	}
	return f.File.Write(data)
}
