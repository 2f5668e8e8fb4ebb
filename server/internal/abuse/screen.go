// Package abuse keeps a shortener from being used against people: it screens targets, scans them, carries out
// verdicts, and records who changed what.
package abuse

import (
	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/internal/apierror"
	"github.com/pith-link/pith/internal/link"
	"github.com/pith-link/pith/server/internal/abuse/blocklist"
)

// Screen judges a target by what this node has in memory. Each part may be nil.
type Screen struct {
	Blocklist  *blocklist.File
	Allowed    *blocklist.Set
	Reputation Reputation
}

// Check says why no new link may point at a target, if none may.
func (s Screen) Check(target string) error {
	refuse := func(format string, args ...any) error {
		return apierror.InField(pithv1.ErrorReason_URL_BLOCKED, "long_url", format, args...)
	}
	switch host := link.Host(target); {
	case s.Blocklist.Covers(host):
		return refuse("points at %s, which is on this server's blocklist", host)
	case s.Allowed != nil && !s.Allowed.Covers(host):
		return refuse("points at %s, which is not among the domains that this server allows", host)
	}
	if s.Reputation != nil {
		if finding, bad := s.Reputation.Known(target); bad {
			return refuse("is suspected of %s (advisory provided by Google)", finding.Threat)
		}
	}
	return nil
}

// Blocks tells whether the lists stop a link that exists. Caches hold links without regard to the lists, and this is
// asked on every redirect, so that a change to a list needs no invalidation.
func (s Screen) Blocks(target string) bool {
	if s.Blocklist == nil && s.Allowed == nil {
		return false
	}
	host := link.Host(target)
	return s.Blocklist.Covers(host) || s.Allowed != nil && !s.Allowed.Covers(host)
}

// Apply returns a destination as the lists leave it.
func (s Screen) Apply(d link.Destination) link.Destination {
	if d.State != link.Disabled && s.Blocks(d.Target) {
		return link.Destination{Key: d.Key, Target: d.Target, State: link.Blocked, ExpiresAt: d.ExpiresAt}
	}
	return d
}
