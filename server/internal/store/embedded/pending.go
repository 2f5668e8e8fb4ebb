package embedded

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/pith-link/pith/internal/agent"
	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
)

const (
	// maxPendingBytes is about half a million clicks. More would make folds cheaper, and a restart slower.
	maxPendingBytes = 32 << 20
	clickBytes      = 44 // a pendingClick, and its place in a fold's order
	nameBytes       = 64 // a key's or a referrer's place in the maps
)

// pendingClicks holds the clicks that await a fold. They have no pointers, so the garbage collector skips them.
type pendingClicks struct {
	clicks          []pendingClick
	keys, referrers names
	links           []pendingLink // by the key's number
	bytes           int
	order           []int32 // a fold's, kept for the next
}

type pendingLink struct {
	newest int32 // an index into clicks
	count  int32
}

type pendingClick struct {
	unixMilli     int64
	visitor       uint64
	key, referrer int32
	previous      int32 // the link's click before this one, or -1
	country       [2]byte
	agent         agent.Agent
}

// names numbers texts from 0.
type names struct {
	numbers map[string]int32
	texts   []string
}

func (p *pendingClicks) number(in *names, text string) int32 {
	n, known := in.numbers[text]
	if !known {
		if in.numbers == nil {
			in.numbers = map[string]int32{}
		}
		n, text = int32(len(in.texts)), strings.Clone(text) // it may be a slice of something much larger
		in.numbers[text], in.texts = n, append(in.texts, text)
		p.bytes += nameBytes + len(text)
	}
	return n
}

func (p *pendingClicks) add(clicks []click.Click) {
	if p.clicks == nil && len(clicks) > 0 {
		p.clicks = make([]pendingClick, 0, maxPendingBytes/clickBytes) // untouched, it takes no memory
	}
	for i := range clicks {
		c := &clicks[i]
		key := p.number(&p.keys, c.Key)
		if int(key) == len(p.links) {
			p.links = append(p.links, pendingLink{newest: -1})
		}
		l := &p.links[key]
		p.clicks = append(p.clicks, pendingClick{c.UnixMilli, c.Visitor, key, p.number(&p.referrers, c.Referrer), l.newest, c.Country, c.Agent})
		l.newest, l.count = int32(len(p.clicks)-1), l.count+1
	}
	p.bytes += clickBytes * len(clicks)
}

func (p *pendingClicks) has(key string) bool {
	_, known := p.keys.numbers[key]
	return known
}

// of returns a link's clicks in order of time.
func (p *pendingClicks) of(key string) []click.Click {
	n, known := p.keys.numbers[key]
	if !known {
		return nil
	}
	indexes := make([]int32, p.links[n].count)
	for at, i := len(indexes)-1, p.links[n].newest; i >= 0; at, i = at-1, p.clicks[i].previous {
		indexes[at] = i
	}
	return p.gather(nil, indexes)
}

// byLink yields each link's clicks in order of time, by key, in a buffer that it reuses. It sorts by counting, since
// following every chain would wait for memory once for each click.
func (p *pendingClicks) byLink(pace *breather) iter.Seq2[string, []click.Click] {
	ends, end, byKey := make([]int32, len(p.links)), int32(0), make([]int32, len(p.links))
	for n, l := range p.links {
		ends[n], end, byKey[n] = end, end+l.count, int32(n)
	}
	slices.SortFunc(byKey, func(a, b int32) int {
		pace.step()
		return strings.Compare(p.keys.texts[a], p.keys.texts[b])
	})
	p.order = slices.Grow(p.order[:0], cap(p.clicks))[:len(p.clicks)]
	for i := range p.clicks {
		at := &ends[p.clicks[i].key]
		p.order[*at] = int32(i)
		*at++
	}
	return func(yield func(string, []click.Click) bool) {
		var clicks []click.Click
		for _, n := range byKey {
			if clicks = p.gather(clicks, p.order[ends[n]-p.links[n].count:ends[n]]); !yield(p.keys.texts[n], clicks) {
				return
			}
		}
	}
}

func (p *pendingClicks) gather(buffer []click.Click, indexes []int32) []click.Click {
	clicks := slices.Grow(buffer[:0], len(indexes))
	for _, i := range indexes {
		c := &p.clicks[i]
		clicks = append(clicks, click.Click{
			Key: p.keys.texts[c.key], Referrer: p.referrers.texts[c.referrer],
			UnixMilli: c.unixMilli, Visitor: c.visitor, Country: c.country, Agent: c.agent,
		})
	}
	slices.SortFunc(clicks, func(a, b click.Click) int { return cmp.Compare(a.UnixMilli, b.UnixMilli) })
	return clicks
}

func (p *pendingClicks) reset() {
	for _, table := range []*names{&p.keys, &p.referrers} {
		clear(table.numbers)
		clear(table.texts)
		table.texts = table.texts[:0]
	}
	p.clicks, p.links, p.bytes = p.clicks[:0], p.links[:0], 0
}

// runs splits clicks that are in order of time wherever their period changes.
func runs[P comparable](clicks []click.Click, period func(*click.Click) P) iter.Seq2[P, []click.Click] {
	return func(yield func(P, []click.Click) bool) {
		for len(clicks) > 0 {
			first, n := period(&clicks[0]), 1
			for n < len(clicks) && period(&clicks[n]) == first {
				n++
			}
			if !yield(first, clicks[:n]) {
				return
			}
			clicks = clicks[n:]
		}
	}
}

func quarterOf(c *click.Click) rollup.Quarter { return rollup.QuarterOf(c.UnixMilli) }

func dayOf(c *click.Click) rollup.Day { return quarterOf(c).Day() }
