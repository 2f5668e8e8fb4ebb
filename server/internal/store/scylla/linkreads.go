package scylla

import (
	"context"
	"slices"
	"time"

	"github.com/pith-link/pith/internal/link"
	"github.com/pith-link/pith/server/internal/gather"
)

const linksPerStatement = 32

// sharedLinks lets reads of links that come at once, such as the cache's misses, share a statement. None joins a
// statement that has been sent, so each still sees every write that returned before it came.
type sharedLinks = gather.Gatherer[link.ID, []linkRow]

func newSharedLinks(db *datacenter) *sharedLinks {
	return &sharedLinks{Run: db.selectLinks, Size: linksPerStatement, Patience: time.Millisecond}
}

// selectLinks returns the partition of each of up to linksPerStatement links.
func (d *datacenter) selectLinks(ctx context.Context, ids []link.ID) ([][]linkRow, error) {
	valid := slices.DeleteFunc(slices.Clone(ids), func(id link.ID) bool { return !id.IsValid() })
	slices.Sort(valid)
	valid = slices.Compact(valid)
	read := cql(`SELECT `+linkColumns+` FROM links WHERE key IN ?`, valid)
	if len(valid) == 1 { // which the driver can send straight to a replica
		read = cql(`SELECT `+linkColumns+` FROM links WHERE key = ?`, valid[0])
	}
	rows, err := selectUnpaged[linkRow](ctx, d, read)
	if err != nil {
		return nil, err
	}
	partitions := make([][]linkRow, len(ids))
	for i, id := range ids {
		for n := range rows {
			if rows[n].Key == id {
				partitions[i] = append(partitions[i], rows[n])
			}
		}
	}
	return partitions, nil
}
