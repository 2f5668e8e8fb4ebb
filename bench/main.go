//go:build linux

// Command bench measures a built pith over loopback. The server gets core 0; `make bench` gives this program core 1.
// With PITH_STORE and PITH_NATS set, it measures that store.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"runtime"
	"slices"
	"time"
)

// bench is one run's settings.
type bench struct {
	binary   string
	scratch  string
	links    int
	rate     int
	duration time.Duration
}

func main() {
	log.SetFlags(0)
	runtime.GOMAXPROCS(2) // one is held by the visitors' system calls
	var b bench
	flag.StringVar(&b.binary, "pith", "bin/pith", "the binary to measure")
	flag.IntVar(&b.links, "links", 1_000_000, "how many links the store has")
	flag.IntVar(&b.rate, "rate", 35_000, "redirects a second, for latency; creates are a hundredth of that")
	flag.DurationVar(&b.duration, "duration", time.Minute, "how long the load lasts, for latency and memory")
	flag.Parse()
	figures := map[string]func(){
		"cost": b.cost, "latency": b.latency, "creates": b.creates, "resolve": b.resolve,
		"scale": b.scale, "memory": b.memory, "import": b.importFile,
	}
	measure := figures[flag.Arg(0)]
	if measure == nil || flag.NArg() != 1 {
		log.Fatalf("name one of %v, after any flags", slices.Sorted(maps.Keys(figures)))
	}
	b.scratch = must(os.MkdirTemp("", "pith-bench-"))
	defer os.RemoveAll(b.scratch)
	fmt.Println("##", flag.Arg(0))
	measure()
}

// must ends a run that has gone wrong. It panics, so that deferred calls stop the servers.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// target is 110 bytes long, and differs from link to link in parts that don't compress, as real ones do.
func target(i int) string {
	noise := uint64(i+1) * 0x9e3779b97f4a7c15
	return fmt.Sprintf("https://site%03d.example/articles/2026/some-title-%016x-%08d?utm_source=newsletter&id=%010d",
		noise%1000, noise, i, noise>>32)
}

// timings are the durations of a load's requests.
type timings []time.Duration

func (t timings) String() string {
	slices.Sort(t)
	at := func(share float64) time.Duration { return t[int(share*float64(len(t)-1))].Round(10 * time.Microsecond) }
	return fmt.Sprintf("p50 %s, p99 %s, p99.9 %s, worst %s", at(.5), at(.99), at(.999), at(1))
}
