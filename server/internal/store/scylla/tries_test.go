//go:build cluster

package scylla

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pith-link/pith/internal/link"
	"github.com/pith-link/pith/server/internal/store"
	"github.com/pith-link/pith/server/internal/store/storetest"
)

func claimFor(l link.Link, idempotencyKey string) store.Claim {
	return store.Claim{
		Owner: l.Owner, IdempotencyKey: idempotencyKey, LinkID: l.ID, Token: l.Token, CreatedAt: l.CreatedAt, Generated: true,
	}
}

// inForce offers a claim, and returns the key of the one in force.
func inForce(t *testing.T, s *Store, c store.Claim) link.ID {
	t.Helper()
	result := s.InsertClaims(t.Context(), []store.Claim{c})[0]
	require.NoError(t, result.Err)
	return result.Value.LinkID
}

func loneClaimIsNotContested(t *testing.T, url string) {
	ctx, s := t.Context(), open(t, url, Options{})
	first := claimFor(storetest.NewLink("ann"), "lone")
	require.Equal(t, first.LinkID, inForce(t, s, first))
	_, err := s.agreedClaim(ctx, first)
	require.ErrorIs(t, err, store.ErrNotFound)

	require.NoError(t, s.db.exec(ctx, cql(`UPDATE claim_tries USING TTL 600 SET key = ? WHERE name = ? AND nonce = ?`,
		first.LinkID, s.partitionOf(first), int64(first.Token))))
	for range 5 {
		require.Equal(t, first.LinkID, inForce(t, s, claimFor(storetest.NewLink("ann"), "lone")))
	}
	rows, err := s.selectTries(ctx, []string{s.partitionOf(first)})
	require.NoError(t, err)
	require.Len(t, rows[s.partitionOf(first)], 2, "retries add only the mark")
	left, err := selectOne[int](ctx, s.db, cql(`SELECT ttl(key) FROM claims`+whereClaim, s.own, "ann", "lone"), store.ErrNotFound)
	require.NoError(t, err)
	require.LessOrEqual(t, left, 600, "a retry does not lengthen a claim's life")
}

func silentTriesMakeOneLink(t *testing.T, url string) {
	s := open(t, url, Options{})
	for name, made := range map[string]int{"none": -1, "first": 0, "last": 2} {
		t.Run(name+" has made its link", func(t *testing.T) {
			t.Parallel()
			ctx, links := t.Context(), make([]link.Link, 3)
			for i := range links {
				links[i] = storetest.NewLink("ann")
				links[i].Token = uint64(i + 1) // the order of the tries
				c := claimFor(links[i], name)
				require.NoError(t, s.db.exec(ctx, insertTry(s.partitionOf(c), c)))
			}
			if made >= 0 {
				storetest.Insert(t, s, links[made])
			}
			chosen := inForce(t, s, claimFor(storetest.NewLink("ann"), name))
			require.Equal(t, links[max(made, 0)].ID, chosen)
			if made >= 0 { // then no other was alone
				return
			}
			for _, woken := range links[1:] {
				require.NotEqual(t, woken.Token, storetest.Insert(t, s, woken)[0].Token)
				claim, err := s.SwapClaimKey(ctx, claimFor(woken, name), "another")
				require.NoError(t, err)
				require.Equal(t, chosen, claim.LinkID)
			}
		})
	}
}

func olderClaimsHold(t *testing.T, url string) {
	var c clock
	ctx, s := t.Context(), open(t, url, Options{Now: c.now})
	s.upgraded.Store(time.Now().UnixMicro())
	older := claimFor(storetest.NewLink("ann"), "older")
	_, err := s.insertClaim(ctx, older, store.ClaimLife) // which is all that such a node writes
	require.NoError(t, err)
	c.advance(store.ClaimLife)
	require.Equal(t, older.LinkID, inForce(t, s, claimFor(storetest.NewLink("ann"), "older")))

	newer := claimFor(storetest.NewLink("ann"), "newer")
	inForce(t, s, newer)
	agreed, err := s.agreedClaim(ctx, newer)
	require.NoError(t, err, "it would see this one")
	require.Equal(t, newer.LinkID, agreed.LinkID)
}
