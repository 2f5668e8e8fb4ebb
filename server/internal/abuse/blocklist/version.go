package blocklist

import (
	"bytes"
	"errors"
	"io"
	"os"
	"time"

	"github.com/cespare/xxhash/v2"
)

const (
	pollInterval = 200 * time.Millisecond

	// A changed file is read once it has stood still for shortRest, or for longRest if it looks half-written.
	shortRest = 500 * time.Millisecond
	longRest  = 3 * time.Second

	tailBytes = 256 << 10
)

// version tells one state of a file from another without reading all of it.
type version struct {
	err      error // if set, nothing else is
	info     os.FileInfo
	tailHash uint64 // shows edits that keep both size and time
	endsLine bool
}

func inspect(path string) version {
	info, err := os.Stat(path)
	if err != nil {
		return version{err: err}
	}
	if !info.Mode().IsRegular() {
		return version{err: errors.New("not a regular file")}
	}
	file, err := os.Open(path) //nolint:gosec // the operator's setting
	if err != nil {
		return version{err: err}
	}
	defer file.Close()

	hash, end := xxhash.New(), make([]byte, 2) // a line end in UTF-16 has two bytes
	if _, err := io.Copy(hash, io.NewSectionReader(file, max(0, info.Size()-tailBytes), tailBytes)); err != nil {
		return version{err: err}
	}
	n, _ := file.ReadAt(end, max(0, info.Size()-2)) // a short read only means a longer rest
	last := bytes.TrimRight(end[:n], "\x00")
	return version{info: info, tailHash: hash.Sum64(), endsLine: bytes.HasSuffix(last, []byte("\n"))}
}

func (v version) equal(other version) bool {
	if v.err != nil || other.err != nil {
		return v.err != nil && other.err != nil
	}
	return os.SameFile(v.info, other.info) && v.info.Size() == other.info.Size() &&
		v.info.ModTime().Equal(other.info.ModTime()) && v.tailHash == other.tailHash
}

// restAfter returns how long v must stand still to replace previous. Nothing marks a file as complete,
// but a stalled download usually stops in mid-line, or far short of the old size.
func (v version) restAfter(previous version) time.Duration {
	if v.err != nil {
		return shortRest
	}
	if !v.endsLine || previous.err == nil && os.SameFile(v.info, previous.info) && v.info.Size() < previous.info.Size()/2 {
		return longRest
	}
	return shortRest
}
