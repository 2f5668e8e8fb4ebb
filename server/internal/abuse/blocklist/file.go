// Package blocklist answers whether a host is on a list of domains, and follows the list's file as it changes.
//
// A file may mix bare domains, addresses, URLs (which stand for their host), hosts entries and Adblock rules.
// A domain covers its subdomains. Of Adblock's rules only those count that block, or except, every visit
// to a domain; an exception outranks any block.
package blocklist

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync/atomic"
	"time"
)

var errChanged = errors.New("it changed while it was being read")

// File is the list in a file, safe for concurrent use. A nil File is an empty list.
type File struct {
	path  string
	log   *slog.Logger
	list  atomic.Pointer[list]
	stale atomic.Bool

	// Only Watch uses these.
	read      version // the last that was loaded or found broken
	seen      version
	seenSince time.Time
}

// Open reads the list at path.
func Open(path string, log *slog.Logger) (*File, error) {
	f := &File{path: path, log: log, read: inspect(path)}
	f.seen = f.read
	l, err := f.load(context.Background(), f.read)
	if err != nil {
		return nil, fmt.Errorf("blocklist %s: %w", path, err)
	}
	f.use(l)
	return f, nil
}

// Covers reports whether host is blocked. The host is as in a parsed URL: lower-case ASCII without a port.
func (f *File) Covers(host string) bool { return f != nil && f.list.Load().covers(host) }

// Len returns how many different names are blocked.
func (f *File) Len() int {
	if f == nil {
		return 0
	}
	return f.list.Load().blocked.count
}

// Stale reports whether the last reload failed, leaving an older list in force.
func (f *File) Stale() bool { return f != nil && f.stale.Load() }

// Digest identifies the rules in force, whatever their order and format, in any process. An empty list's is 0.
func (f *File) Digest() uint64 {
	if f == nil {
		return 0
	}
	return f.list.Load().digest()
}

// Watch reloads the file when it changes, until ctx ends, and calls changed once other rules are in force.
// It polls, which also works for swapped symlinks and network filesystems. Only one Watch may run.
func (f *File) Watch(ctx context.Context, changed func()) {
	if f == nil {
		<-ctx.Done()
		return
	}
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			if f.poll(ctx, time.Now()) {
				changed()
			}
		}
	}
}

// poll reloads a file that has changed and come to rest, and reports whether its rules differ.
func (f *File) poll(ctx context.Context, now time.Time) bool {
	current := inspect(f.path)
	if !current.equal(f.seen) {
		f.seen, f.seenSince = current, now
	}
	if current.equal(f.read) || now.Sub(f.seenSince) < current.restAfter(f.read) {
		return false
	}
	l, err := f.load(ctx, current)
	if errors.Is(err, errChanged) || ctx.Err() != nil {
		return false
	}
	f.read = current
	f.stale.Store(err != nil)
	if err != nil {
		f.log.Error("cannot reload the blocklist; keeping the last good one", "path", f.path, "error", err)
		return false
	}
	before := f.Digest()
	f.use(l)
	return l.digest() != before
}

func (f *File) load(ctx context.Context, v version) (*list, error) {
	if v.err != nil {
		return nil, v.err
	}
	file, err := os.Open(f.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	l, err := parse(ctx, file)
	if !inspect(f.path).equal(v) {
		return nil, errChanged
	}
	return l, err
}

func (f *File) use(l *list) {
	f.list.Store(l)
	f.log.Info("blocklist loaded", "path", f.path, "domains", l.blocked.count,
		"exceptions", l.excepted.count, "inapplicable_rules", l.lines[inapplicable])
	if n := l.lines[unreadable]; n > 0 {
		f.log.Warn("blocklist has lines that name no domain", "path", f.path, "lines", n, "first", l.firstUnreadable)
	}
}
