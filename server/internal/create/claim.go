package create

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/internal/apierror"
	"github.com/pith-link/pith/internal/cache"
	"github.com/pith-link/pith/internal/link"
	"github.com/pith-link/pith/internal/wire"
	"github.com/pith-link/pith/server/internal/store"
)

// MaxIdempotencyKeyBytes has room for any UUID or hash, with a prefix.
const MaxIdempotencyKeyBytes = 255

// identify works out what makes a later request a retry of this one. Anonymous callers are one owner, and can't be
// told apart, since an address may not be stored and may change between tries. So their idempotency key counts
// only along with its request, and strangers who choose the same key don't stand in each other's way.
func (d *draft) identify(author Author, request *pithv1.ShortenRequest) {
	asked := &d.Value
	if request.GetDomain() == "" && !d.domain.IsDefault() { // the owner's default domain may change between tries
		asked = new(d.Value)
		asked.ID = link.NewID("", link.NormalKey(request.GetCustomAlias()))
	}
	if d.requestHash = hashOf(asked); author.Anonymous {
		d.idempotencyKey = fmt.Sprintf("%x", sha256.Sum256(append(d.requestHash[:], d.idempotencyKey...)))
	}
}

func (d *draft) claim() store.Claim {
	l := &d.Value
	return store.Claim{
		Owner: l.Owner, IdempotencyKey: d.idempotencyKey, RequestHash: d.requestHash,
		LinkID: l.ID, Token: l.Token, CreatedAt: l.CreatedAt, Generated: d.alias == "",
	}
}

// claim records what each draft with an idempotency key is about to make. A retry adopts what the first try chose.
func claim(ctx context.Context, drafts []*draft, insert func(context.Context, []store.Claim) []store.Result[store.Claim]) {
	var (
		claimants []*draft
		claims    []store.Claim
	)
	for _, d := range drafts {
		if d.idempotencyKey != "" {
			claimants, claims = append(claimants, d), append(claims, d.claim())
		}
	}
	if len(claims) == 0 {
		return
	}
	for i, inForce := range insert(ctx, claims) {
		d := claimants[i]
		if d.Err = inForce.Err; d.Err == nil {
			d.Err = d.follow(inForce.Value)
		}
	}
}

// follow makes a draft the link of the claim in force, unless that is another request's.
func (d *draft) follow(claim store.Claim) error {
	if claim.RequestHash != d.requestHash {
		return apierror.InField(pithv1.ErrorReason_IDEMPOTENCY_KEY_REUSED, "idempotency_key",
			"was used for a different request within the last 24 hours")
	}
	if claim.Token != d.Value.Token || claim.LinkID != d.Value.ID {
		d.adopt(claim)
	}
	return nil
}

// adopt gives up the ticket too: the link may be old, and taken down since.
func (d *draft) adopt(claim store.Claim) {
	d.Value.ID, d.Value.Token, d.Value.CreatedAt, d.ticket = claim.LinkID, claim.Token, claim.CreatedAt, cache.Ticket{}
}

// keepFirstTry takes what a retry may differ in from the stored link: an owner's standing, and who is asking.
func (d *draft) keepFirstTry(stored link.Link) {
	d.Value.Untrusted, d.Value.CreatedBy, d.Value.CreatorOwner = stored.Untrusted, stored.CreatedBy, stored.CreatorOwner
}

// replayRefused gives a request that would be refused today its first answer, if it had one.
func (c *Creator) replayRefused(ctx context.Context, d *draft) {
	if d.idempotencyKey == "" {
		return
	}
	var stored link.Link
	claim, err := c.Store.Claim(ctx, d.Value.Owner, d.idempotencyKey)
	if err == nil {
		stored, err = c.Store.Link(ctx, claim.LinkID)
	}
	switch {
	case err == nil && claim.RequestHash == d.requestHash && stored.Token == claim.Token:
		d.adopt(claim)
		d.keepFirstTry(stored)
		d.Err = stored.CheckNotErased()
	case err != nil && !errors.Is(err, store.ErrNotFound) && !errors.Is(err, link.ErrNotFound):
		d.Err = err
	}
}

// hashOf covers all that a request chooses. Stored claims hold it, so it must not change.
func hashOf(asked *link.Link) [16]byte {
	fields := wire.AppendString(wire.AppendString(wire.AppendString(make([]byte, 0, 256), asked.Target), string(asked.ID)), asked.Title)
	fields = wire.AppendTime(fields, asked.ExpiresAt)
	// The fields that follow add nothing while they are unset.
	if asked.ForwardQuery {
		fields = append(fields, 0)
	}
	for _, tag := range asked.Tags { // none is empty, so none starts with a 0
		fields = wire.AppendString(fields, tag)
	}
	for _, f := range link.Fields {
		if f.Format > 0 && f.Is(link.Given) && f.IsSet(asked) {
			value := f.Text(asked)
			if f.Is(link.Secret) { // whose text says only that it is set
				value = f.Value(asked).String()
			}
			fields = wire.AppendString(wire.AppendString(append(fields, 0, 0), f.Name), value)
		}
	}
	sum := sha256.Sum256(fields)
	return [16]byte(sum[:])
}
