package storetest

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/internal/link"
	"github.com/pith-link/pith/server/internal/keygen"
	"github.com/pith-link/pith/server/internal/store"
)

func newClaim(owner, idempotencyKey string) store.Claim {
	l := NewLink(owner)
	return store.Claim{
		Owner: owner, IdempotencyKey: idempotencyKey, RequestHash: [16]byte{1, 2, 3},
		LinkID: l.ID, Token: l.Token, CreatedAt: l.CreatedAt,
	}
}

// requireClaims compares what is kept of them.
func requireClaims(t *testing.T, want []store.Claim, got ...store.Claim) {
	t.Helper()
	want = slices.Clone(want)
	require.Len(t, got, len(want))
	for i := range want {
		want[i].Generated = got[i].Generated
	}
	require.Equal(t, want, got)
}

func claimKeepsItsFirstRequest(t *testing.T, s store.Store) {
	ctx := t.Context()
	for _, generated := range []bool{false, true} {
		owner := name()
		_, err := s.Claim(ctx, owner, "ab")
		require.ErrorIs(t, err, store.ErrNotFound)

		first, rival, neighbour := newClaim(owner, "ab"), newClaim(owner, "ab"), newClaim(owner+"a", "b")
		untouched := newClaim(owner, "c")
		first.Generated, rival.Generated, neighbour.Generated, untouched.Generated = generated, true, generated, generated
		insert := func(claims ...store.Claim) []store.Claim { return values(t, s.InsertClaims(ctx, claims)) }
		requireClaims(t, []store.Claim{first, first, neighbour, untouched}, insert(first, rival, neighbour, untouched)...)
		requireClaims(t, []store.Claim{neighbour}, insert(neighbour)...)
		requireClaims(t, []store.Claim{neighbour}, insert(newClaim(neighbour.Owner, "b"))...)
		got, err := s.Claim(ctx, owner, "c")
		require.NoError(t, err)
		requireClaims(t, []store.Claim{untouched}, got)

		swapped := first
		swapped.LinkID = "second"
		for _, key := range []link.ID{"second", "third"} { // only the first swap of a key applies
			got, err := s.SwapClaimKey(ctx, first, key)
			require.NoError(t, err)
			requireClaims(t, []store.Claim{swapped}, got)
		}
		got, err = s.Claim(ctx, owner, "ab")
		require.NoError(t, err)
		requireClaims(t, []store.Claim{swapped}, got)
		requireClaims(t, []store.Claim{swapped}, insert(rival)...)
	}
}

func raceForClaimHasOneWinner(t *testing.T, s store.Store) {
	for round := range 8 {
		owner := name()
		claims := values(t, race(func(i int) store.Result[store.Claim] {
			claim := newClaim(owner, "same")
			claim.Generated = round > 1 || i < 4*round
			if i%2 == 0 {
				if tried := s.TryClaims(t.Context(), []store.Claim{claim})[0]; !errors.Is(tried.Err, store.ErrContested) {
					return tried
				}
			}
			return s.InsertClaims(t.Context(), []store.Claim{claim})[0]
		}))
		requireClaims(t, slices.Repeat(claims[:1], len(claims)), claims...)
	}
}

func counterSwapsOnce(t *testing.T, s store.Store) {
	require.NotZero(t, s.Secrets())
	var old keygen.Counter
	for range 3 {
		got, err := s.Counter(t.Context())
		require.NoError(t, err)
		require.Equal(t, old, got)

		next := keygen.Counter{Next: old.Next + 10_000, PaidUntil: now().Truncate(time.Millisecond)}
		winners := 0
		for _, result := range race(func(int) store.Result[bool] {
			swapped, err := s.SwapCounter(t.Context(), old, next)
			return store.Result[bool]{Value: swapped, Err: err}
		}) {
			if result.Value {
				winners++
			}
		}
		require.LessOrEqual(t, winners, 1)
		old = next
	}
	swapped, err := s.SwapCounter(t.Context(), old, keygen.Counter{Next: old.Next + 1, PaidUntil: old.PaidUntil})
	require.NoError(t, err)
	require.True(t, swapped)
}

func apiKeys(t *testing.T, s store.Store) {
	ctx := t.Context()
	_, err := s.APIKey(ctx, "nobody")
	require.ErrorIs(t, err, store.ErrNotFound)

	keys := make([]store.APIKey, 5)
	for i := range keys {
		keys[i] = store.APIKey{ID: name(), SecretHash: [32]byte{31: byte(i)}, Owner: "<b>team</b>", Role: pithv1.Role(i%4 + 1), CreatedAt: now()}
		if i%2 == 0 {
			keys[i].Name, keys[i].Person, keys[i].ExpiresAt = "für Jörg", "ann@corp.example", now().Add(time.Hour)
		}
		require.NoError(t, s.PutAPIKey(ctx, keys[i]))
	}
	keys[0].RevokedAt, keys[0].Untrusted = now(), true
	require.NoError(t, s.RevokeAPIKey(ctx, keys[0].ID, keys[0].RevokedAt))
	require.NoError(t, s.SetAPIKeyTrust(ctx, keys[0].ID, true))
	keys[0].Name, keys[0].LastUsedAt = "", now()
	require.NoError(t, s.RenameAPIKey(ctx, keys[0].ID, ""))
	require.NoError(t, s.NoteAPIKeyUse(ctx, keys[0].ID, keys[0].LastUsedAt))

	removed := keys[len(keys)-1].ID
	keys = keys[:len(keys)-1]
	require.NoError(t, s.RemoveAPIKey(ctx, removed))
	require.NoError(t, s.RemoveAPIKey(ctx, removed))
	require.ErrorIs(t, s.NoteAPIKeyUse(ctx, removed, now()), store.ErrNotFound)

	got, err := s.APIKey(ctx, keys[0].ID)
	require.NoError(t, err)
	require.Equal(t, keys[0], got)
	require.ElementsMatch(t, keys, Drain(t, 2, func(page store.Page) ([]store.APIKey, store.Cursor, error) {
		return s.AllAPIKeys(ctx, page)
	}))
}

func journal(t *testing.T, s store.Store) {
	ctx, list, start := t.Context(), name(), now()
	want := []store.Entry{
		{List: list, At: start, ID: "b", Data: []byte{0, 1}},
		{List: list, At: start, ID: "a"},
		{List: list, At: start.Add(-time.Microsecond), ID: "z", Data: []byte("z")},
		{List: list, At: start.AddDate(-3, 0, 0), ID: "old", Data: []byte("old")},
	}
	entries := func(limit int) []store.Entry {
		return Drain(t, limit, func(page store.Page) ([]store.Entry, store.Cursor, error) { return s.Entries(ctx, list, page) })
	}
	require.Empty(t, entries(5))
	require.NoError(t, s.AddEntries(ctx, want[3], want[1], want[0], want[2], store.Entry{List: list + "x", At: start, ID: "a"}))
	want[2].Data = []byte("replaced")
	require.NoError(t, s.AddEntries(ctx, want[2]))
	require.Equal(t, want, entries(1))
	require.Equal(t, want, entries(3))

	require.NoError(t, s.RemoveEntries(ctx, want[0], want[2], store.Entry{List: list, At: start, ID: "never added"}))
	require.Equal(t, []store.Entry{want[1], want[3]}, entries(1))
	require.NoError(t, s.AddEntries(ctx, want[0]))
	require.Equal(t, []store.Entry{want[0], want[1], want[3]}, entries(5), "a removed entry can come back")
}
