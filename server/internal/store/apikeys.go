package store

import (
	"context"
	"time"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
)

// APIKey is a credential, without its secret.
type APIKey struct {
	ID         string
	SecretHash [32]byte
	Owner      string
	Role       pithv1.Role
	Untrusted  bool
	CreatedAt  time.Time
	RevokedAt  time.Time // zero while the key works
}

// APIKeys keeps API keys. None is ever deleted.
type APIKeys interface {
	// PutAPIKey stores a key whose ID is new.
	PutAPIKey(ctx context.Context, key APIKey) error
	// APIKey reads a key, or returns ErrNotFound. It sees every write that has returned in this region.
	APIKey(ctx context.Context, id string) (APIKey, error)
	// AllAPIKeys lists every key once, in an order of the engine's own.
	AllAPIKeys(ctx context.Context, page Page) ([]APIKey, Cursor, error)
	// RevokeAPIKey sets the RevokedAt of a key that exists, and nothing else. Nothing clears it.
	RevokeAPIKey(ctx context.Context, id string, at time.Time) error
	// SetAPIKeyTrust sets the Untrusted of a key that exists, and nothing else.
	SetAPIKeyTrust(ctx context.Context, id string, untrusted bool) error
}
