package embedded

import (
	"context"
	"encoding/binary"
	"errors"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"github.com/pith-link/pith/internal/link"
	"github.com/pith-link/pith/internal/wire"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
	"github.com/pith-link/pith/server/internal/store"
)

// Claims are filed under the day when they were made, so that old ones go with one range deletion. They are written
// without a sync: the log is sequential, so the sync of the link that follows covers them.

// InsertClaims implements store.Claims.
func (s *Store) InsertClaims(_ context.Context, claims []store.Claim) []store.Result[store.Claim] {
	if err := s.checkRoom(); err != nil {
		return failAll[store.Claim](len(claims), err)
	}
	if err := s.sweepClaims(); err != nil {
		return failAll[store.Claim](len(claims), err)
	}
	names := make([]string, len(claims))
	for i, claim := range claims {
		names[i] = claimName(claim.Owner, claim.IdempotencyKey)
	}
	defer s.locks.Lock(names...)()
	rows, err := s.db.NewIter(prefixRange([]byte{claimRows}))
	if err != nil {
		return failAll[store.Claim](len(claims), err)
	}
	defer rows.Close()

	results, firsts := make([]store.Result[store.Claim], len(claims)), make(map[string]int, len(claims))
	batch, now := s.db.NewBatch(), s.now()
	for i, claim := range claims {
		if first, repeated := firsts[names[i]]; repeated {
			results[i] = results[first]
			continue
		}
		holder, err := findClaim(rows, names[i], now)
		holder.Owner, holder.IdempotencyKey = claim.Owner, claim.IdempotencyKey
		if errors.Is(err, store.ErrNotFound) {
			holder, err = claim, batch.Set(claimKey(rollup.DayOf(claim.CreatedAt), names[i]), encodeClaim(claim), nil)
		}
		results[i], firsts[names[i]] = store.Result[store.Claim]{Value: holder, Err: err}, i
	}
	if err := s.commit(batch, pebble.NoSync); err != nil {
		return failAll[store.Claim](len(claims), err)
	}
	return results
}

// TryClaims implements store.Claims. One node has nobody to agree with.
func (s *Store) TryClaims(ctx context.Context, claims []store.Claim) []store.Result[store.Claim] {
	return s.InsertClaims(ctx, claims)
}

// sweepClaims deletes the old ones, once a day.
func (s *Store) sweepClaims() error {
	today := rollup.DayOf(s.now())
	if s.claimsSwept.Swap(int32(today)) == int32(today) {
		return nil
	}
	return s.db.DeleteRange([]byte{claimRows}, claimKey(today-1, ""), pebble.NoSync)
}

// Claim implements store.Claims.
func (s *Store) Claim(_ context.Context, owner, idempotencyKey string) (store.Claim, error) {
	rows, err := s.db.NewIter(prefixRange([]byte{claimRows}))
	if err != nil {
		return store.Claim{}, err
	}
	defer rows.Close()
	claim, err := findClaim(rows, claimName(owner, idempotencyKey), s.now())
	if err == nil {
		claim.Owner, claim.IdempotencyKey = owner, idempotencyKey
	}
	return claim, err
}

// SwapClaimKey implements store.Claims.
func (s *Store) SwapClaimKey(ctx context.Context, claim store.Claim, id link.ID) (store.Claim, error) {
	defer s.locks.Lock(claimName(claim.Owner, claim.IdempotencyKey))()
	holder, err := s.Claim(ctx, claim.Owner, claim.IdempotencyKey)
	if err != nil || holder.LinkID != claim.LinkID {
		return holder, err
	}
	holder.LinkID = id
	return holder, s.writeClaim(holder)
}

func (s *Store) writeClaim(claim store.Claim) error {
	key := claimKey(rollup.DayOf(claim.CreatedAt), claimName(claim.Owner, claim.IdempotencyKey))
	return s.set(key, encodeClaim(claim), pebble.NoSync)
}

// findClaim returns a claim without its owner and idempotency key, or store.ErrNotFound.
func findClaim(rows *pebble.Iterator, name string, now time.Time) (store.Claim, error) {
	// A link's time may run a little ahead of the clock, and so into tomorrow.
	for day := rollup.DayOf(now.Add(time.Minute)); day >= rollup.DayOf(now.Add(-store.ClaimLife)); day-- {
		if rows.SeekPrefixGE(claimKey(day, name)) { // a prefix is a whole key
			if claim, err := decodeClaim(rows.Value()); err != nil || now.Sub(claim.CreatedAt) <= store.ClaimLife {
				return claim, err
			}
		} else if err := rows.Error(); err != nil {
			return store.Claim{}, err
		}
	}
	return store.Claim{}, store.ErrNotFound
}

func encodeClaim(claim store.Claim) []byte {
	record := binary.LittleEndian.AppendUint64(append(make([]byte, 0, 64), claim.RequestHash[:]...), claim.Token)
	return wire.AppendTime(wire.AppendString(record, string(claim.LinkID)), claim.CreatedAt)
}

func decodeClaim(record []byte) (store.Claim, error) {
	r := wire.NewReader(record)
	claim := store.Claim{RequestHash: [16]byte(r.Fixed(16)), Token: r.Uint64(), LinkID: link.ID(r.Text()), CreatedAt: r.Time()}
	return claim, r.Finish()
}

func claimName(owner, idempotencyKey string) string {
	return string(timelinePrefix(claimRows, owner)) + idempotencyKey
}

func claimKey(day rollup.Day, name string) []byte {
	key := append(make([]byte, 0, 5+len(name)), claimRows)
	return append(binary.BigEndian.AppendUint32(key, uint32(day)), name...)
}
