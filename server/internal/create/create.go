// Package create makes links. There is no transaction and no rollback: each step is a write that only happens if
// its row is absent, so whoever repeats a request finishes the work of whoever began it.
package create

import (
	"context"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/internal/apierror"
	"github.com/pith-link/pith/internal/cache"
	"github.com/pith-link/pith/internal/link"
	"github.com/pith-link/pith/server/internal/gather"
	"github.com/pith-link/pith/server/internal/keygen"
	"github.com/pith-link/pith/server/internal/protect"
	"github.com/pith-link/pith/server/internal/store"
	"github.com/pith-link/pith/server/internal/upgrade"
)

// Records are the parts of a store that a Creator writes.
type Records interface {
	store.Links
	store.Claims
}

// Author is whom links are made for.
type Author struct {
	Owner     string
	Untrusted bool
	// DefaultDomain is where links go that name none. It is empty for the server's.
	DefaultDomain string
	// CreatedBy and CreatorOwner are those of the links.
	CreatedBy, CreatorOwner string
	// Moderates is set when an admin makes the links.
	Moderates bool
	// Anonymous is set when Owner stands for everyone without an API key.
	Anonymous bool
}

// Authors says whose a link is that names an owner, or none, or why it may not be made.
type Authors func(ctx context.Context, named string) (Author, error)

// authorsOf asks once for each owner that a call's links name. It adds the authors' default domains to some.
func authorsOf[R interface{ GetOwner() string }](ctx context.Context, links []R, of Authors, domains []string) (
	map[string]*store.Result[Author], []string,
) {
	authors := map[string]*store.Result[Author]{}
	for _, l := range links {
		if _, known := authors[l.GetOwner()]; !known {
			author, err := of(ctx, l.GetOwner())
			authors[l.GetOwner()] = &store.Result[Author]{Value: author, Err: err}
			if author.DefaultDomain != "" {
				domains = append(domains, author.DefaultDomain)
			}
		}
	}
	return authors, domains
}

// checkDomain says why the author may not make links on a domain, if they may not.
func (a Author) checkDomain(on *link.Domain) error {
	if on.Owner != "" && (on.Owner != a.Owner || a.Anonymous) && !a.Moderates {
		return apierror.InField(pithv1.ErrorReason_NOT_OWNER, "domain", "%s belongs to another owner", on.Host)
	}
	return nil
}

// checkExternalID refuses one from strangers, who are all one owner, and would learn each other's links by it.
func (a Author) checkExternalID(l link.Link) error {
	if a.Anonymous && l.ExternalID != "" {
		return apierror.Invalid("external_id", "needs an API key")
	}
	return nil
}

// Result is a link, or why there is none.
type Result = store.Result[link.Link]

// Creator is safe for concurrent use.
type Creator struct {
	Store Records
	// Shared is set if other nodes write to the store too, so that a name which a caller has chosen can take long to get.
	Shared bool
	Cache  *cache.Cache
	// Site has those of the named domains that exist.
	Site func(ctx context.Context, domains ...string) (*link.Site, error)
	// MarkUsed is called before a link is stored on an added domain that may have none.
	MarkUsed    func(context.Context, *link.Domain) error
	Permutation keygen.Permutation
	// Secret derives the keys of imported rows that have none.
	Secret [16]byte
	// NextKey returns a key that it has never returned before.
	NextKey func(context.Context) (string, error)
	// Screen says why a target is refused, if it is.
	Screen    func(target string) error
	Passwords *protect.Hasher
	// Gate holds back the links that an older node would get wrong.
	Gate *upgrade.Gate
	// Made is told of links once they are stored, perhaps again on a retry. If it fails, so do they.
	Made func(context.Context, []link.Link) error
	// Shortened is like Made, for the links that are not imported. It may be nil.
	Shortened func(context.Context, []link.Link) error
	// InsertImported, if set, stands in for the store's InsertLinks in an import.
	InsertImported func(context.Context, []link.Link) []Result
	Now            func() time.Time
	// Turns has a place for each batch that may be parsing targets at once. That is most of a batch's work, and
	// must leave cores to the redirects.
	Turns chan struct{}

	gathering sync.Once
	together  gather.Gatherer[*draft, int]
	lastMicro atomic.Int64
}

// inTurn runs the checks of a call's n links.
func (c *Creator) inTurn(n int, check func(i int)) {
	if n > 1 {
		c.Turns <- struct{}{}
		defer func() { <-c.Turns }()
	}
	for i := range n {
		check(i)
	}
}

// domainsOf lists the domains that a call's links name.
func domainsOf[R interface{ GetDomain() string }](links []R) (names []string) {
	for _, l := range links {
		if name := l.GetDomain(); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// newLink has a time and a token, and none of the fields that a request chooses.
func (c *Creator) newLink(author Author) link.Link {
	return link.Link{
		Owner: author.Owner, Untrusted: author.Untrusted, CreatedBy: author.CreatedBy, CreatorOwner: author.CreatorOwner,
		CreatedAt: c.tick(), Token: rand.Uint64(),
	}
}

// parseFields checks a new link's fields that have a trait.
func parseFields(site *link.Site, l *link.Link, with link.Traits) error {
	for _, f := range link.Fields {
		if !f.Is(with) {
			continue
		}
		if err := f.Parse(site, l); err != nil {
			return err
		}
	}
	return nil
}

// tick is the time, but later than any before it, so that a list shows a node's links in the order of their making.
func (c *Creator) tick() time.Time {
	for {
		last := c.lastMicro.Load()
		next := c.Now().UnixMicro()
		if next <= last && last-next < time.Second.Microseconds() { // a clock that was set back further is believed
			next = last + 1
		}
		if c.lastMicro.CompareAndSwap(last, next) {
			return time.UnixMicro(next).UTC()
		}
	}
}

// announce passes on the links that were made, and fails them if that fails.
func announce(ctx context.Context, made []*Result, listeners ...func(context.Context, []link.Link) error) {
	if len(made) == 0 {
		return
	}
	links := make([]link.Link, len(made))
	for i, result := range made {
		links[i] = result.Value
	}
	for _, tell := range listeners {
		if tell == nil {
			continue
		}
		if err := tell(ctx, links); err != nil {
			for _, result := range made {
				result.Err = err
			}
		}
	}
}

func errTaken(field string, id link.ID) error {
	return apierror.InField(pithv1.ErrorReason_ALIAS_TAKEN, field, "%q is taken: a key is never given to a second link", id.Key())
}
