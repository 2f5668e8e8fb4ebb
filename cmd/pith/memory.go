package main

import (
	"os"
	"runtime/debug"
)

// baseMemory covers all that is bounded by a constant: connections, bodies, click buffers, Pebble's caches.
const baseMemory = 768 << 20

// limitMemory makes the garbage collector work harder as the process nears what its settings account for.
// A blocklist counts four times, since a reload holds the old list, the new one, and the names in between.
func limitMemory(cacheBytes int64, blocklist string) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	limit := baseMemory + cacheBytes + cacheBytes/4
	if file, err := os.Stat(blocklist); err == nil {
		limit += 4 * file.Size()
	}
	debug.SetMemoryLimit(limit)
}
