package cli

import (
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // --time-zone must work where the system has no zones, as in a container
)

// linkArg is a key or a whole short link.
type linkArg string

// key forgives what a redirect forgives: a query, a final slash, and the punctuation of a sentence.
func (a linkArg) key() string {
	address := a.address()
	return address[strings.LastIndexByte(address, '/')+1:]
}

// address is the link without its scheme and without anything after its key.
func (a linkArg) address() string {
	text := strings.TrimSpace(string(a))
	if end := strings.IndexAny(text, "?#"); end >= 0 {
		text = text[:end]
	}
	if _, rest, found := strings.Cut(text, "://"); found {
		text = rest
	}
	return strings.TrimRight(text, "/.,)!")
}

// oneLink is the argument of every command about one link.
type oneLink struct {
	Link linkArg `arg:"" help:"A key, or a whole short link."`
}

// zone is a time zone, or nil if the flag is unset.
type zone struct{ location *time.Location }

func (z *zone) UnmarshalText(name []byte) (err error) {
	if z.location, err = time.LoadLocation(string(name)); err != nil {
		return fmt.Errorf("%q is not a time zone such as Europe/Berlin", name)
	}
	return nil
}
