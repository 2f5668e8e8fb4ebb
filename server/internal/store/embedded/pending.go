package embedded

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
)

const (
	// maxPendingBytes is about half a million clicks. More would make folds cheaper, and a restart slower.
	maxPendingBytes = 48 << 20
	clickBytes      = 64  // a pendingClick
	linkBytes       = 128 // a link's place in the maps, with its key
)

// pendingClicks holds the clicks that await a fold. Each link's are chained, from its newest back.
type pendingClicks struct {
	clicks []pendingClick
	links  map[string]*pendingLink
	bytes  int
}

type pendingLink struct {
	key    string
	newest int32 // an index into clicks
}

type pendingClick struct {
	click.Click
	previous int32 // the link's click before this one, or -1
}

func (p *pendingClicks) add(clicks []click.Click) {
	if p.links == nil {
		p.links = map[string]*pendingLink{}
	}
	for _, c := range clicks {
		l := p.links[c.Key]
		if l == nil {
			// The key may be a slice of something much larger, such as a cache entry.
			l = &pendingLink{key: strings.Clone(c.Key), newest: -1}
			p.links[l.key] = l
			p.bytes += linkBytes
		}
		c.Key = l.key
		p.clicks = append(p.clicks, pendingClick{c, l.newest})
		l.newest = int32(len(p.clicks) - 1)
		p.bytes += clickBytes + len(c.Referrer)
	}
}

func (p *pendingClicks) full() bool { return p.bytes >= maxPendingBytes }

// of returns a link's clicks in order of time, in buffer if that is large enough.
func (p *pendingClicks) of(key string, buffer []click.Click) []click.Click {
	clicks := buffer[:0]
	if l := p.links[key]; l != nil {
		for i := l.newest; i >= 0; i = p.clicks[i].previous {
			clicks = append(clicks, p.clicks[i].Click)
		}
	}
	slices.Reverse(clicks)
	slices.SortFunc(clicks, func(a, b click.Click) int { return cmp.Compare(a.UnixMilli, b.UnixMilli) })
	return clicks
}

func (p *pendingClicks) reset() {
	clear(p.clicks)
	clear(p.links)
	p.clicks, p.bytes = p.clicks[:0], 0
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
