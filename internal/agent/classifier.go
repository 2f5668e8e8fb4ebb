package agent

import (
	"hash/maphash"
	"strings"
)

const (
	maxLength = 512     // of a header; the rest is ignored
	memoSize  = 1 << 14 // 256 KiB
)

// Classifier remembers its recent answers, since a few strings make up most traffic.
// It is for one goroutine.
type Classifier struct {
	seed maphash.Seed
	memo [memoSize]struct {
		hash  uint64
		agent Agent
	}
}

// NewClassifier returns a Classifier that remembers nothing yet.
func NewClassifier() *Classifier { return &Classifier{seed: maphash.MakeSeed()} }

// Classify reads a User-Agent header, and does not keep it.
func (c *Classifier) Classify(userAgent []byte) Agent {
	userAgent = userAgent[:min(len(userAgent), maxLength)]
	hash := maphash.Bytes(c.seed, userAgent)
	slot := &c.memo[hash%memoSize]
	if slot.hash != hash {
		slot.hash, slot.agent = hash, classify(string(userAgent))
	}
	return slot.agent
}

func classify(userAgent string) Agent {
	ua := strings.ToLower(strings.TrimSpace(userAgent))
	app := apps.match(ua)
	if isBot(ua, app != UnknownBrowser) {
		return Agent{Bot: true}
	}
	if app != UnknownBrowser {
		return Agent{Device: deviceOf(ua), Browser: app}
	}
	return Agent{Device: deviceOf(ua), Browser: browserOf(ua)}
}
