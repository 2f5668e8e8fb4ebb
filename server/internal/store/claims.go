package store

import (
	"context"
	"time"

	"github.com/pith-link/pith/internal/link"
)

// ClaimLife is how long an idempotency key is remembered.
const ClaimLife = 24 * time.Hour

// Claim ties an idempotency key to the link that its first request set out to make, so that any retry can finish
// the work. Claims are per region.
type Claim struct {
	Owner          string
	IdempotencyKey string
	RequestHash    [16]byte
	LinkID         link.ID
	Token          uint64
	CreatedAt      time.Time
	// Generated says that LinkID was generated for this claim, so nobody would miss it. It is not kept.
	Generated bool
}

// Claims keeps claims for ClaimLife. A claim need only be durable by the time a later InsertLinks returns.
type Claims interface {
	// InsertClaims stores each claim unless its owner has one with that idempotency key, and returns for each the
	// claim in force. Of simultaneous inserts one wins; within a call, the first does. While the link of a Generated
	// claim is not stored, an engine may give its key to a tombstone, and put another claim in force.
	InsertClaims(ctx context.Context, claims []Claim) []Result[Claim]
	// TryClaims is InsertClaims in a time that no other caller can lengthen. For a claim that the nodes would have to
	// agree on, it returns ErrContested, and InsertClaims must follow.
	TryClaims(ctx context.Context, claims []Claim) []Result[Claim]
	// Claim reads a claim, or returns ErrNotFound.
	Claim(ctx context.Context, owner, idempotencyKey string) (Claim, error)
	// SwapClaimKey gives a claim another LinkID if it still has claim.LinkID, and returns the claim in force.
	SwapClaimKey(ctx context.Context, claim Claim, id link.ID) (Claim, error)
}
