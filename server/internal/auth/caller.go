// Package auth finds out who is calling, and whether their role allows the call.
package auth

import (
	"context"
	"net/netip"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
)

// Owners that Pith names itself.
const (
	AdminOwner     = "admin"
	AnonymousOwner = "(anonymous)"
)

// Ids of the keys that are not in the store.
const (
	configuredKeyID = "configured"
	gatewayKeyID    = "gateway"
)

// Caller is who made a call.
type Caller struct {
	Owner     string
	KeyID     string // empty for an anonymous caller
	Role      pithv1.Role
	Untrusted bool
	Network   netip.Addr // for rate limits only: it must never be stored or logged
}

// IsAdmin tells whether the caller may do everything.
func (c Caller) IsAdmin() bool { return c.Role == pithv1.Role_ROLE_ADMIN }

// IsAnonymous tells whether the caller sent no API key.
func (c Caller) IsAnonymous() bool { return c.KeyID == "" }

// IsOwnGateway tells whether the caller is the gateway in this process, which shares the server's cache.
func (c Caller) IsOwnGateway() bool { return c.KeyID == gatewayKeyID }

// MayActFor tells whether the caller may see and change an owner's links.
func (c Caller) MayActFor(owner string) bool { return c.IsAdmin() || c.Owner == owner }

// String names the caller in the audit log.
func (c Caller) String() string { return c.Owner + " (key " + c.KeyID + ")" }

type callerKey struct{}

// NewContext attaches the caller to a call.
func NewContext(ctx context.Context, c Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, c)
}

// FromContext returns the caller that NewContext attached.
func FromContext(ctx context.Context) Caller {
	c, _ := ctx.Value(callerKey{}).(Caller)
	return c
}
