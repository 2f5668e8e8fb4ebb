//go:build linux

package main

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"
	"time"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
)

const (
	rounds      = 5
	roundLength = 5 * time.Second
	warmUp      = 15 * time.Second
)

// cost compares the CPU time of a redirect with nginx's.
func (b *bench) cost() {
	p := b.startPith()
	defer p.stop()
	keys := p.fill(b.links)
	nginx, visits := b.startNginx(keys), newScript(keys)
	defer nginx.stop()
	fmt.Printf("%d links: nginx's CPU time over Pith's is %.2f\n", b.links, compare(nginx, visits, p.process, visits))
}

// compare is the median, over alternating rounds, of the first server's CPU time per redirect over the second's.
func compare(first *process, firstVisits script, second *process, secondVisits script) float64 {
	costOf(first, firstVisits, warmUp)
	costOf(second, secondVisits, warmUp)
	var ratios []float64
	for range rounds {
		ratios = append(ratios, costOf(first, firstVisits, roundLength)/costOf(second, secondVisits, roundLength))
	}
	slices.Sort(ratios)
	return ratios[rounds/2]
}

// costOf is microseconds of CPU per redirect, with the work that the server finishes afterwards.
func costOf(server *process, visits script, length time.Duration) float64 {
	before := server.settle()
	seen := visits.saturate(server.http, length)
	if seen.failures > 0 {
		panic(fmt.Sprintf("%s failed %d requests", server.name, seen.failures))
	}
	cost := (server.settle() - before) * 1e6 / float64(len(seen.timings))
	fmt.Printf("  %-6s %6.0f/s, %4.1f µs each, %s\n", server.name, float64(len(seen.timings))/length.Seconds(), cost, seen.timings)
	return cost
}

// latency offers redirects at a fixed rate. Pith also makes links meanwhile.
func (b *bench) latency() {
	p := b.startPith()
	defer p.stop()
	keys := p.fill(b.links)
	nginx, visits := b.startNginx(keys), newScript(keys)
	defer nginx.stop()
	warm := visits.saturate(p.http, warmUp)
	p.settle()

	theirs := visits.offer(nginx.http, b.rate, b.duration)
	fmt.Printf("nginx at %d/s: %s; %d errors\n", b.rate, theirs.timings, theirs.failures)

	creates := make(chan outcome)
	go func() { creates <- p.offerCreates(b.rate/100, b.duration) }()
	before := p.cpuSeconds()
	ours := visits.offer(p.http, b.rate, b.duration)
	made := <-creates
	fmt.Printf("Pith at %d/s: %s; %d errors; %.0f%% of its core\n", b.rate, ours.timings, ours.failures, 100*(p.cpuSeconds()-before)/b.duration.Seconds())
	fmt.Printf("and %d creates/s: %s; %d errors\n", b.rate/100, made.timings, made.failures)
	p.settle()
	fmt.Printf("%.0f of %d clicks counted, %.0f dropped; %s\n", p.metric("pith_clicks_aggregated_total"),
		len(warm.timings)+len(ours.timings)+2*connections, p.metric("pith_clicks_dropped_total"), p.peakMemory())
}

func (p *pith) offerCreates(perSecond int, length time.Duration) (all outcome) {
	var (
		mu    sync.Mutex
		calls sync.WaitGroup
	)
	first := time.Now()
	for i := range int(length.Seconds() * float64(perSecond)) {
		due := first.Add(time.Duration(i) * time.Second / time.Duration(perSecond))
		time.Sleep(time.Until(due))
		calls.Go(func() {
			_, err := p.links.Shorten(p.ctx, &pithv1.ShortenRequest{LongUrl: target(i)})
			mu.Lock()
			defer mu.Unlock()
			if all.timings = append(all.timings, time.Since(due)); err != nil {
				all.failures++
			}
		})
	}
	calls.Wait()
	return all
}

// scale measures a store of ten times the usual links beside a usual one, each after a restart.
func (b *bench) scale() {
	var (
		servers [2]*pith
		scripts [2]script
	)
	for i, links := range []int{b.links, 10 * b.links} {
		own := *b
		own.scratch = filepath.Join(b.scratch, fmt.Sprint(links))
		p := own.startPith()
		keys := p.fill(links)
		p.settle()
		p.stop()
		p = own.startPith()
		defer p.stop()
		p.settle()
		fmt.Printf("%d links: %d bytes each on disk, ready in %s\n", links, sizeOf(own.dataDir())/int64(links), p.startup.Round(time.Millisecond))
		p.name, servers[i], scripts[i] = fmt.Sprint(links/1000, "k"), p, newScript(keys)
	}
	fmt.Printf("the small store's CPU time per redirect over the large one's is %.2f\n",
		compare(servers[0].process, scripts[0], servers[1].process, scripts[1]))
}

func sizeOf(dir string) (bytes int64) {
	check(filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil {
			bytes += must(entry.Info()).Size()
		}
		return err
	}))
	return bytes
}
