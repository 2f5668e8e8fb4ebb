//go:build linux

package main

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

const (
	scriptLength = 500_000
	browser      = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/26.0 Safari/605.1.15"
)

// script is requests, ready to be written, that a load repeats.
type script [][]byte

// newScript has visitors from all over, and links whose popularity follows Zipf's law.
func newScript(keys []string) script {
	random := rand.New(rand.NewPCG(1, 2))
	zipf := func(n int) int { return int(math.Pow(float64(n), random.Float64())) - 1 }
	requests := make(script, scriptLength)
	for i := range requests {
		requests[i] = fmt.Appendf(nil, "GET /%s HTTP/1.1\r\nHost: sho.example\r\nUser-Agent: %s\r\nAccept: text/html\r\n"+
			"Referer: https://site%d.example/\r\nX-Forwarded-For: %d.%d.%d.7\r\n\r\n",
			keys[zipf(len(keys))], browser, zipf(100), 11+random.IntN(100), random.IntN(256), random.IntN(256))
	}
	return requests
}

// outcome is what a load of visits saw.
type outcome struct {
	timings
	failures int
}

// saturate keeps 64 connections busy.
func (s script) saturate(address string, length time.Duration) outcome {
	end := time.Now().Add(length)
	return s.run(address, 64, func() (time.Time, bool) {
		now := time.Now()
		return now, now.Before(end)
	})
}

// offer sends at a fixed rate, whatever the server does. A request's time runs from when it was due, so a stall
// counts against every request that it delays.
func (s script) offer(address string, perSecond int, length time.Duration) outcome {
	due := schedule(perSecond, length)
	return s.run(address, 256, func() (time.Time, bool) {
		at, more := <-due
		return at, more
	})
}

// schedule yields evenly spaced instants, each as soon as it has come. It starts after a moment, for connecting.
func schedule(perSecond int, length time.Duration) <-chan time.Time {
	due := make(chan time.Time, 1<<16)
	go func() {
		defer close(due)
		first := time.Now().Add(200 * time.Millisecond)
		for i := range int(length.Seconds() * float64(perSecond)) {
			at := first.Add(time.Duration(i) * time.Second / time.Duration(perSecond))
			time.Sleep(time.Until(at))
			due <- at
		}
	}()
	return due
}

func (s script) run(address string, connections int, next func() (due time.Time, more bool)) (all outcome) {
	var (
		position atomic.Int64
		mu       sync.Mutex
		visitors sync.WaitGroup
	)
	for range connections {
		conn := must(net.Dial("tcp", address))
		visitors.Go(func() {
			defer conn.Close()
			mine, reply := outcome{timings: make(timings, 0, 1<<14)}, make([]byte, 16<<10)
			for due, more := next(); more; due, more = next() {
				must(conn.Write(s[position.Add(1)%int64(len(s))]))
				// Both servers send an answer with one write, which loopback delivers whole.
				if n := must(conn.Read(reply)); !bytes.HasPrefix(reply[:n], []byte("HTTP/1.1 302")) {
					mine.failures++
				}
				mine.timings = append(mine.timings, time.Since(due))
			}
			mu.Lock()
			defer mu.Unlock()
			all.timings, all.failures = append(all.timings, mine.timings...), all.failures+mine.failures
		})
	}
	visitors.Wait()
	return all
}
