package scylla

import (
	"context"
	"slices"

	"github.com/gocql/gocql"
)

// hostPolicy narrows a policy to one datacenter, where the driver's own fall back to the others. It also sends the
// repeat of a statement to another node, since the driver takes many seconds to give up on one that hangs.
type hostPolicy struct {
	gocql.HostSelectionPolicy
	datacenter string
}

type triedHostsKey struct{}

// rememberingHosts makes the context for the tries of one statement, which must come one after another.
func rememberingHosts(ctx context.Context) context.Context {
	return context.WithValue(ctx, triedHostsKey{}, new([]*gocql.HostInfo))
}

func (p hostPolicy) Pick(query gocql.ExecutableQuery) gocql.NextHost {
	tried, ok := query.Context().Value(triedHostsKey{}).(*[]*gocql.HostInfo)
	if !ok {
		tried = new([]*gocql.HostInfo)
	}
	next := p.HostSelectionPolicy.Pick(query)
	var lastResorts []gocql.SelectedHost
	return func() (host gocql.SelectedHost) {
		for host = next(); host != nil; host = next() {
			switch {
			case host.Info().DataCenter() != p.datacenter:
			case slices.Contains(*tried, host.Info()):
				lastResorts = append(lastResorts, host)
			default:
				*tried = append(*tried, host.Info())
				return host
			}
		}
		if len(lastResorts) > 0 {
			host, lastResorts = lastResorts[0], lastResorts[1:]
		}
		return host
	}
}
