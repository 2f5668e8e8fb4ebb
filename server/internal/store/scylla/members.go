package scylla

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/pith-link/pith/server/internal/keygen"
)

// Until a region joins, its names are decided in the first. Nodes hear of a join at different times, so for a while
// those who have heard let nobody decide: long enough for all to hear, and for their last inserts to reach the new home.
const (
	membersMaxAge = 5 * time.Second
	handover      = 30 * time.Second
)

// member is a datacenter that has joined. Its place in the list of members is its keygen.Region.
type member struct {
	Datacenter  string
	DecidesFrom time.Time `json:",omitzero"`
}

func membersRegister(db *datacenter, keyspace string) register[[]member] {
	return register[[]member]{db, keyspace, "regions"}
}

func regionOf(members []member, datacenter string) keygen.Region {
	return keygen.Region(slices.IndexFunc(members, func(m member) bool { return m.Datacenter == datacenter }))
}

// join makes this node's datacenter a member. The very first node enrols every datacenter that has replicas, its
// own first: nothing has been decided yet, so they need no handover.
func (s *setup) join(ctx context.Context, replicas map[string]int) ([]member, error) {
	return membersRegister(s.db, s.at.keyspace).agree(ctx, func(members *[]member) (bool, error) {
		switch {
		case regionOf(*members, s.db.name) >= 0:
			return false, nil
		case len(*members) > 0:
			*members = append(*members, member{s.db.name, s.Now().Add(handover).UTC()})
		default:
			for _, name := range append([]string{s.db.name}, slices.Sorted(maps.Keys(replicas))...) {
				if regionOf(*members, name) < 0 {
					*members = append(*members, member{Datacenter: name})
				}
			}
		}
		if len(*members) > keygen.MaxRegions {
			return false, fmt.Errorf("it is in %d datacenters, and Pith has room for %d", len(*members), keygen.MaxRegions)
		}
		return true, nil
	})
}
