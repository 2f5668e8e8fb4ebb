package create

import (
	"cmp"
	"context"
	"errors"
	"slices"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/internal/apierror"
	"github.com/pith-link/pith/internal/cache"
	"github.com/pith-link/pith/internal/link"
	"github.com/pith-link/pith/internal/rpc"
	"github.com/pith-link/pith/server/internal/keygen"
)

// maxSteps bounds how many keys in a row may turn out to be taken. Even two are next to impossible.
const maxSteps = 16

// draft is a link on its way into the store.
type draft struct {
	*Result
	domain         *link.Domain
	alias          string // as it was asked for
	idempotencyKey string
	requestHash    [16]byte
	// ticket was taken before anyone else could know of the link, so no takedown can have come before it.
	ticket cache.Ticket
	apart  bool // it is not inserted along with other calls' drafts
}

// Shorten makes a link for each request. A link is returned as it was made, also to a replay.
func (c *Creator) Shorten(ctx context.Context, of Authors, requests []*pithv1.ShortenRequest) []Result {
	authors, domains := authorsOf(ctx, requests, of, domainsOf(requests))
	site, err := c.Site(ctx, domains...)
	if err != nil {
		return slices.Repeat([]Result{{Err: err}}, len(requests))
	}
	results := make([]Result, len(requests))
	drafts := make([]*draft, 0, len(requests))
	c.inTurn(len(requests), func(i int) {
		author := authors[requests[i].GetOwner()]
		if results[i].Err = author.Err; author.Err == nil {
			results[i].Value = c.newLink(author.Value)
			results[i].Err = readRequest(site, requests[i], author.Value.DefaultDomain, &results[i].Value)
		}
	})
	passwords := c.hashingFor(ctx)
	for i, request := range requests {
		d := &draft{Result: &results[i], alias: request.GetCustomAlias(), idempotencyKey: request.GetIdempotencyKey()}
		if d.Err == nil {
			d.Err = passwords.replace(ctx, &d.Value, d.idempotencyKey)
		}
		if d.Err != nil {
			continue
		}
		d.domain, _ = site.ParseDomain(d.Value.ID.Domain()) // read has found it
		author := authors[request.GetOwner()].Value
		if d.idempotencyKey != "" {
			d.identify(author, request)
		}
		d.Err = cmp.Or(author.checkDomain(d.domain), author.checkExternalID(d.Value), c.checkToday(d.Value), c.Gate.CheckLink(ctx, &d.Value))
		if d.Err != nil {
			c.replayRefused(ctx, d)
			continue
		}
		if d.alias == "" {
			if d.Value.ID, d.Err = c.nextID(ctx, d.domain); d.Err != nil {
				continue
			}
		}
		d.ticket = c.Cache.Ticket(d.Value.ID)
		drafts = append(drafts, d)
	}
	c.keep(ctx, site, drafts)
	made := make([]*Result, 0, len(drafts))
	for _, d := range drafts {
		if d.Err == nil {
			made = append(made, d.Result)
		}
	}
	announce(ctx, made, c.Made, c.Shortened)
	return results
}

var givenFields = rpc.MapFields[link.Link, pithv1.ShortenRequest](link.Given)

func readRequest(site *link.Site, request *pithv1.ShortenRequest, defaultDomain string, l *link.Link) error {
	givenFields.Read(l, request)
	if err := parseFields(site, l, link.Given); err != nil {
		return err
	}
	on, err := site.ParseDomain(cmp.Or(request.GetDomain(), defaultDomain))
	if err != nil {
		return err
	}
	if n := len(request.GetIdempotencyKey()); n > MaxIdempotencyKeyBytes {
		return apierror.Invalid("idempotency_key", "has %d bytes; the limit is %d", n, MaxIdempotencyKeyBytes)
	}
	l.ID = link.NewID(on.Host, "")
	if alias := request.GetCustomAlias(); alias != "" {
		l.ID, err = site.ParseAlias("custom_alias", on, alias)
	}
	return err
}

// checkToday has the rules that a request can pass one day and fail the next.
func (c *Creator) checkToday(l link.Link) error {
	return cmp.Or(link.CheckUnexpired(l.ExpiresAt, l.CreatedAt), l.CheckStart(), c.Screen(l.Target))
}

// insert stores the drafts that have not failed, stepping over generated keys that an alias took first. It spoils the list.
func (c *Creator) insert(ctx context.Context, site *link.Site, drafts []*draft) {
	for range maxSteps {
		if drafts = slices.DeleteFunc(drafts, func(d *draft) bool { return d.Err != nil }); len(drafts) == 0 {
			return
		}
		links := make([]link.Link, len(drafts))
		for i, d := range drafts {
			links[i] = d.Value
		}
		var again []*draft
		asked := func(i int) string { return drafts[i].alias }
		for i, holder := range c.place(ctx, placement{site: site, insert: c.Store.InsertLinks}, links, asked) {
			switch d := drafts[i]; {
			case holder.Err != nil:
				d.Err = holder.Err
			case holder.Value.Token == d.Value.Token && holder.Value.IsErased():
				d.Err = holder.Value.CheckNotErased()
			case holder.Value.Token == d.Value.Token:
				d.keepFirstTry(holder.Value)
				c.Cache.Created(d.Value.Destination(), d.ticket)
			case d.alias != "":
				d.Err = errTaken("custom_alias", d.Value.ID)
			default:
				d.Err = c.stepOver(ctx, d)
				again = append(again, d)
			}
		}
		drafts = again
	}
	for _, d := range drafts {
		d.Err = errors.New("every generated key that was tried is taken")
	}
}

func (c *Creator) nextID(ctx context.Context, on *link.Domain) (link.ID, error) {
	key, err := c.NextKey(ctx)
	return keygen.IDOn(on, key), err
}

func (c *Creator) stepOver(ctx context.Context, d *draft) error {
	id, err := c.nextID(ctx, d.domain)
	if err != nil {
		return err
	}
	taken := d.claim()
	d.Value.ID, d.ticket = id, c.Cache.Ticket(id)
	if d.idempotencyKey == "" {
		return nil
	}
	inForce, err := c.Store.SwapClaimKey(ctx, taken, id)
	if err != nil {
		return err
	}
	return d.follow(inForce) // a simultaneous retry may have come first
}
