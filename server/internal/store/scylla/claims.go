package scylla

import (
	"context"
	"errors"
	"time"

	"github.com/pith-link/pith/internal/link"
	"github.com/pith-link/pith/server/internal/store"
)

// The region is part of a claim's key, because LOCAL_SERIAL orders the writes of one datacenter only.
const whereClaim = ` WHERE region = ? AND owner = ? AND idempotency_key = ?`

// ClaimColumns is exported only so that gocqlx can fill it.
type ClaimColumns struct {
	RequestHash []byte
	Key         string
	Nonce       int64
	CreatedAt   *int64
}

// claim is the row's, which has the same owner and idempotency key as another.
func (r ClaimColumns) claim(like store.Claim) store.Claim {
	claim := store.Claim{
		Owner: like.Owner, IdempotencyKey: like.IdempotencyKey,
		LinkID: link.ID(r.Key), Token: uint64(r.Nonce), CreatedAt: instant(r.CreatedAt),
	}
	copy(claim.RequestHash[:], r.RequestHash)
	return claim
}

// InsertClaims implements store.Claims.
func (s *Store) InsertClaims(ctx context.Context, claims []store.Claim) []store.Result[store.Claim] {
	var (
		contested []store.Claim
		places    []int
	)
	results := s.TryClaims(ctx, claims)
	for i, result := range results {
		if errors.Is(result.Err, store.ErrContested) {
			contested, places = append(contested, claims[i]), append(places, i)
		}
	}
	for n, result := range s.contestAll(ctx, contested) {
		results[places[n]] = result
	}
	return results
}

// insertClaim returns the claim that has the row.
func (s *Store) insertClaim(ctx context.Context, c store.Claim, life time.Duration) (store.Claim, error) {
	applied, holder, err := execIf[ClaimColumns](ctx, s.db, cql(
		`INSERT INTO claims (region, owner, idempotency_key, request_hash, key, nonce, created_at)
		VALUES (?, ?, ?, ?, ?, ?, ?) IF NOT EXISTS USING TTL ?`,
		s.own, c.Owner, c.IdempotencyKey, c.RequestHash[:], c.LinkID, int64(c.Token), micros(c.CreatedAt), ttl(life)))
	if err != nil || applied {
		return c, err
	}
	return holder.claim(c), nil
}

// Claim implements store.Claims.
func (s *Store) Claim(ctx context.Context, owner, idempotencyKey string) (store.Claim, error) {
	wanted := store.Claim{Owner: owner, IdempotencyKey: idempotencyKey}
	agreed, err := s.agreedClaim(ctx, wanted)
	if !errors.Is(err, store.ErrNotFound) {
		return agreed, err
	}
	tries, err := s.triesOf(ctx, wanted)
	if err != nil {
		return store.Claim{}, err
	}
	if len(tries) == 0 {
		return store.Claim{}, store.ErrNotFound
	}
	inForce := s.InsertClaims(ctx, []store.Claim{tries[0].claim(wanted)})[0] // only a contest can tell
	return inForce.Value, inForce.Err
}

// agreedClaim reads the row of a claim's owner and idempotency key, or returns store.ErrNotFound.
func (s *Store) agreedClaim(ctx context.Context, c store.Claim) (store.Claim, error) {
	read := cql(`SELECT request_hash, key, nonce, created_at FROM claims`+whereClaim, s.own, c.Owner, c.IdempotencyKey)
	row, err := selectOne[ClaimColumns](ctx, s.db, read.settled(), store.ErrNotFound)
	if err != nil {
		return store.Claim{}, err
	}
	return row.claim(c), nil
}

// SwapClaimKey implements store.Claims. A claim that was alone gets its row first. The swap rewrites every column, so
// that they still expire together.
func (s *Store) SwapClaimKey(ctx context.Context, c store.Claim, id link.ID) (store.Claim, error) {
	if err := s.db.exec(ctx, insertMark(s.partitionOf(c))); err != nil {
		return c, err
	}
	if holder, err := s.insertClaim(ctx, c, store.ClaimLife); err != nil || holder.LinkID != c.LinkID {
		return holder, err
	}
	applied, _, err := execIf[ClaimColumns](ctx, s.db, cql(
		`UPDATE claims USING TTL ? SET request_hash = ?, key = ?, nonce = ?, created_at = ?`+whereClaim+` IF key = ?`,
		ttl(store.ClaimLife), c.RequestHash[:], id, int64(c.Token), micros(c.CreatedAt),
		s.own, c.Owner, c.IdempotencyKey, c.LinkID))
	if c.LinkID = id; err != nil || applied {
		return c, err
	}
	return s.agreedClaim(ctx, c)
}
