package scylla

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/pith-link/pith/internal/link"
	"github.com/pith-link/pith/internal/wait"
	"github.com/pith-link/pith/internal/wire"
	"github.com/pith-link/pith/server/internal/store"
)

// Nearly every idempotency key is used once, and its claim then needs no conditional write. The claim is written plainly,
// as a try, to the key's partition of claim_tries, and the partition is read. A try that finds itself alone is in force:
// quorums overlap, so whoever else writes to the partition, and then reads it, will see that try.
//
// Everyone else contests the key. They write a mark, after which no try can be alone, read the tries, and agree by a
// conditional write in the table of claims. What they propose is the try that may have been alone, if there is one.
const (
	// markLife outlasts the row of claims that follows a mark, so that no try is alone while there is such a row.
	markLife = store.ClaimLife + time.Hour
	// withdrawalTime is how long the tries that were not alone are given to say so.
	withdrawalTime, withdrawalPause = 2 * time.Second, 20 * time.Millisecond
)

// try is a row of claim_tries. The mark is the one whose nonce is 0.
type try struct {
	Name string
	ClaimColumns
	SecondsLeft int
}

func (t try) isMark() bool            { return t.Nonce == 0 }
func (t try) isOf(c store.Claim) bool { return t.Nonce == int64(c.Token) && !t.isMark() }

// partitionOf names a claim's partition of claim_tries.
func (s *Store) partitionOf(c store.Claim) string {
	sum := sha256.Sum256(append(wire.AppendString([]byte{byte(s.own)}, c.Owner), c.IdempotencyKey...))
	return base64.RawURLEncoding.EncodeToString(sum[:18])
}

func insertTry(partition string, c store.Claim) statement {
	return cql(`INSERT INTO claim_tries (name, nonce, request_hash, key, created_at) VALUES (?, ?, ?, ?, ?) USING TTL ?`,
		partition, int64(c.Token), c.RequestHash[:], c.LinkID, micros(c.CreatedAt), ttl(store.ClaimLife))
}

func deleteTry(partition string, c store.Claim) statement {
	return cql(`DELETE FROM claim_tries WHERE name = ? AND nonce = ?`, partition, int64(c.Token))
}

func insertMark(partition string) statement {
	return cql(`INSERT INTO claim_tries (name, nonce) VALUES (?, 0) USING TTL ?`, partition, ttl(markLife))
}

// selectTries returns the rows of some partitions.
func (s *Store) selectTries(ctx context.Context, partitions []string) (map[string][]try, error) {
	statements := slices.Collect(slices.Chunk(partitions, maxInList))
	answers := make([][]try, len(statements))
	err := store.InParallel(ctx, statements, func(ctx context.Context, n int, some []string) (err error) {
		answers[n], err = selectUnpaged[try](ctx, s.db, cql(`SELECT name, nonce, request_hash, key, created_at,
			ttl(key) AS seconds_left FROM claim_tries WHERE name IN ?`, some))
		return err
	})
	tries := map[string][]try{}
	for _, row := range slices.Concat(answers...) {
		tries[row.Name] = append(tries[row.Name], row)
	}
	return tries, err
}

// triesOf reads the tries of a claim's owner and idempotency key, without the mark.
func (s *Store) triesOf(ctx context.Context, c store.Claim) ([]try, error) {
	rows, err := s.selectTries(ctx, []string{s.partitionOf(c)})
	return slices.DeleteFunc(rows[s.partitionOf(c)], try.isMark), err
}

// TryClaims implements store.Claims.
func (s *Store) TryClaims(ctx context.Context, claims []store.Claim) []store.Result[store.Claim] {
	partitions, hopefuls := make([]string, len(claims)), make(map[string]store.Claim, len(claims))
	for i, c := range slices.Backward(claims) { // so that the first of each key stays
		partitions[i] = s.partitionOf(c)
		hopefuls[partitions[i]] = c
	}
	// An older node's claims are not among the tries, so nobody tries until the last of those has expired.
	mayTry := s.isSinceUpgrade(s.now().Add(-markLife))
	maps.DeleteFunc(hopefuls, func(_ string, c store.Claim) bool { return !mayTry || !c.Generated })
	err := s.keepLone(ctx, hopefuls)

	results := make([]store.Result[store.Claim], len(claims))
	for i, partition := range partitions {
		if lone, isLone := hopefuls[partition]; isLone && err == nil {
			results[i].Value = lone
		} else {
			results[i].Err = cmp.Or(err, store.ErrContested)
		}
	}
	return results
}

// keepLone writes claims as tries, by their partitions, and leaves in the map those that were alone. A key that is known
// already gets no try, so a partition stays small however often its key is used.
func (s *Store) keepLone(ctx context.Context, claims map[string]store.Claim) error {
	before, err := s.selectTries(ctx, slices.Collect(maps.Keys(claims)))
	if err != nil {
		return err
	}
	maps.DeleteFunc(claims, func(partition string, _ store.Claim) bool { return len(before[partition]) > 0 })
	var tries []statement
	for partition, c := range claims {
		tries = append(tries, insertTry(partition, c))
	}
	if err := s.db.execAll(ctx, tries); err != nil {
		return err
	}
	after, err := s.selectTries(ctx, slices.Collect(maps.Keys(claims)))
	if err != nil {
		return err
	}
	var withdrawals [][]statement // each in one write with the mark, so that the others need not wonder whether it was alone
	for partition, c := range claims {
		if slices.ContainsFunc(after[partition], func(t try) bool { return !t.isOf(c) }) {
			withdrawals = append(withdrawals, []statement{insertMark(partition), deleteTry(partition, c)})
			delete(claims, partition)
		}
	}
	return s.db.execBatches(ctx, withdrawals)
}

// contestAll marks the claims' keys, reads their tries, and has each agreed.
func (s *Store) contestAll(ctx context.Context, claims []store.Claim) []store.Result[store.Claim] {
	var tries map[string][]try
	marks := map[string]statement{}
	for _, c := range claims {
		marks[s.partitionOf(c)] = insertMark(s.partitionOf(c))
	}
	err := s.db.execAll(ctx, slices.Collect(maps.Values(marks)))
	if err == nil {
		tries, err = s.selectTries(ctx, slices.Collect(maps.Keys(marks)))
	}
	return insertEach(ctx, claims, s.partitionOf, func(c store.Claim) (insertion[store.Claim], error) {
		return insertion[store.Claim]{s.db, func(ctx context.Context) (store.Claim, error) {
			return s.contest(ctx, c, slices.DeleteFunc(tries[s.partitionOf(c)], try.isMark))
		}}, err
	})
}

// contest waits until at most one of the tries can have been alone, and proposes that one, or else c.
func (s *Store) contest(ctx context.Context, c store.Claim, tries []try) (store.Claim, error) {
	for giveUp := time.Now().Add(withdrawalTime); len(tries) > 1; {
		agreed, err := s.agreedClaim(ctx, c)
		switch {
		case !errors.Is(err, store.ErrNotFound):
			return agreed, err
		case time.Now().After(giveUp):
			tries, err = s.keepOne(ctx, c, tries)
		case wait.For(ctx, withdrawalPause):
			tries, err = s.triesOf(ctx, c)
		default:
			err = ctx.Err()
		}
		if err != nil {
			return c, err
		}
	}
	if len(tries) == 0 {
		return s.insertClaim(ctx, c, store.ClaimLife)
	}
	return s.insertClaim(ctx, tries[0].claim(c), time.Duration(tries[0].SecondsLeft)*time.Second)
}

// keepOne chooses among tries whose nodes have gone silent, of which any one may have been alone. If that one has made
// its link, it is kept. The others' keys, which nobody has been told, are given to tombstones, so that a node which
// wakes can't make its link, and comes back for the claim in force.
func (s *Store) keepOne(ctx context.Context, c store.Claim, tries []try) ([]try, error) {
	for i, t := range tries[1:] {
		tombstone := link.Link{
			ID: link.ID(t.Key), Owner: c.Owner, Token: ^uint64(t.Nonce), CreatedAt: instant(t.CreatedAt), ErasedAt: s.now(),
		}
		holder := s.InsertLinks(ctx, []link.Link{tombstone})[0]
		if holder.Err != nil || holder.Value.Token == uint64(t.Nonce) {
			return tries[1+i : 2+i], holder.Err
		}
	}
	return tries[:1], nil
}
