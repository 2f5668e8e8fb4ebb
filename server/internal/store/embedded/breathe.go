package embedded

import (
	"runtime"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
)

const (
	breatheEvery  = 500 * time.Microsecond
	longestBreath = 10 * time.Millisecond
	stepsPerLook  = 64
)

// breather makes long work pause now and then, while redirects need the only core. Left to the system, the work would
// get half of that core, and redirects would queue for as long as it lasts. It is for one goroutine.
type breather struct {
	mustYield func() bool
	ratio     time.Duration // of rest to work
	woke      time.Time
	steps     int
}

func (b *breather) breathe() {
	if worked := time.Since(b.woke); worked > breatheEvery {
		if runtime.NumCPU() == 1 && b.mustYield() {
			time.Sleep(min(b.ratio*worked, longestBreath))
		}
		b.woke = time.Now()
	}
}

// step is breathe for a loop whose turns take little longer than a look at the clock.
func (b *breather) step() {
	if b.steps++; b.steps%stepsPerLook == 0 {
		b.breathe()
	}
}

// breathingFS has Pebble's flushes and compactions breathe as they write.
type breathingFS struct {
	vfs.FS
	rush *rush
}

func (b breathingFS) Create(name string, category vfs.DiskWriteCategory) (vfs.File, error) {
	file, err := b.FS.Create(name, category)
	if err != nil || category != "pebble-compaction" && category != "pebble-memtable-flush" {
		return file, err
	}
	// The rests are long, because Pebble prepares the next block during each.
	return &breathingFile{file, breather{mustYield: b.rush.isOn, ratio: 5}}, nil
}

type breathingFile struct {
	vfs.File
	breather
}

func (f *breathingFile) Write(data []byte) (int, error) {
	f.breathe()
	return f.File.Write(data)
}
