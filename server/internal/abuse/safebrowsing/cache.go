package safebrowsing

import (
	"sync"
	"time"
)

const (
	// maxVerdictAge is the oldest verdict that Google's terms let a client act on.
	maxVerdictAge = 30 * time.Minute

	// emptyReplyLifetime is for a reply with neither hashes nor a duration, which a client may keep up to a day.
	emptyReplyLifetime = 5 * time.Minute

	// Together about 25 MB when full.
	maxCleanPrefixes  = 100_000
	maxListedPrefixes = 20_000
)

// answer is what Google said of one prefix.
type answer struct {
	listings           []listing
	checkedAt, expires time.Time
}

// cache keeps listed prefixes apart, so that a stream of clean targets cannot push them out.
type cache struct {
	mu            sync.RWMutex
	clean, listed map[prefix]answer
	listedUntil   time.Time // when the last listing expires
}

func newCache() *cache { return &cache{clean: map[prefix]answer{}, listed: map[prefix]answer{}} }

func (c *cache) get(p prefix, now time.Time) (answer, bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	a, ok := c.listed[p]
	if !ok {
		a = c.clean[p]
	}
	return a, now.Before(a.expires)
}

func (c *cache) hasListings(now time.Time) bool {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return now.Before(c.listedUntil)
}

func (c *cache) put(p prefix, a answer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.clean, p)
	delete(c.listed, p)
	if len(a.listings) == 0 {
		insert(c.clean, maxCleanPrefixes, p, a)
		return
	}
	insert(c.listed, maxListedPrefixes, p, a)
	if a.expires.After(c.listedUntil) {
		c.listedUntil = a.expires
	}
}

// insert makes room by dropping, of a few answers picked at random, the one that expires first.
func insert(answers map[prefix]answer, limit int, p prefix, a answer) {
	if len(answers) >= limit {
		var victim prefix
		var soonest time.Time
		sampled := 0
		for candidate, old := range answers {
			if sampled == 0 || old.expires.Before(soonest) {
				victim, soonest = candidate, old.expires
			}
			if sampled++; sampled == 8 {
				break
			}
		}
		delete(answers, victim)
	}
	answers[p] = a
}
