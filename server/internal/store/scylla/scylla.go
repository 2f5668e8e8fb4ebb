// Package scylla is the store that many nodes share: ScyllaDB, or any database that speaks its CQL.
// docs/tables.md has the tables, the bounds of their partitions, and the consistency of each operation.
package scylla

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gocql/gocql"

	"github.com/pith-link/pith/server/internal/keygen"
	"github.com/pith-link/pith/server/internal/store"
)

// MaxRawClickLife keeps clear of Cassandra's refusal of a TTL that ends after January 2038.
const MaxRawClickLife = 5 * 365 * 24 * time.Hour

// Options are optional.
type Options struct {
	Secrets      store.Secrets // adopted only by a keyspace that has none; made at random if zero
	RawClickLife time.Duration // how long after the end of its day a raw click is kept; none are kept if zero
	Now          func() time.Time
	Log          *slog.Logger

	observer observer // is shown every statement, by the tests
}

type observer interface {
	gocql.QueryObserver
	gocql.BatchObserver
}

// Store implements store.Store and store.ChangeLog.
type Store struct {
	*regions
	db        *datacenter // this node's own
	timelines *timelines
	links     *sharedLinks
	secrets   store.Secrets
	rawLife   time.Duration
	now       func() time.Time
	origin    int          // see originRegister
	agreed    atomic.Int32 // the format
	upgraded  atomic.Int64 // see upgradedRegister; it is set before agreed reaches store.Format

	stop    context.CancelFunc
	workers sync.WaitGroup
}

var (
	_ store.Store     = (*Store)(nil)
	_ store.ChangeLog = (*Store)(nil)
)

// Open connects to scylla://[user:password@]host[:port],.../keyspace?dc=&replication=&tls=&ca= and brings the
// keyspace up to date, making it if need be. Any number of nodes can do so at once.
func Open(ctx context.Context, url string, opts Options) (*Store, error) {
	at, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	if opts.RawClickLife < 0 || opts.RawClickLife > MaxRawClickLife {
		return nil, fmt.Errorf("raw clicks can be kept for 0 to %s, not for %s", MaxRawClickLife, opts.RawClickLife)
	}
	if opts.Now == nil {
		opts.Now = time.Now
	}
	opts.Secrets, opts.Log = cmp.Or(opts.Secrets, store.NewSecrets()), cmp.Or(opts.Log, slog.Default())

	at.observer = opts.observer
	found, err := setUp(ctx, at, opts)
	if err != nil {
		return nil, fmt.Errorf("keyspace %s: %w", at.keyspace, err)
	}
	at.datacenter = found.datacenter
	db, err := connectLocal(at, opts.Log)
	if err != nil {
		return nil, fmt.Errorf("keyspace %s: %w", at.keyspace, err)
	}
	s := &Store{db: db, secrets: found.secrets, rawLife: opts.RawClickLife, now: opts.Now}
	s.timelines, s.links = newTimelines(db, opts.Now), newSharedLinks(db)
	s.upgraded.Store(found.upgraded)
	s.origin = found.origin
	s.agreed.Store(int32(found.format))
	s.regions = newRegions(db, at, found, opts)

	background, stop := context.WithCancel(context.WithoutCancel(ctx))
	s.stop = stop
	s.workers.Go(func() { s.runRechecks(background) })
	for region := range keygen.Region(len(found.members)) {
		s.workers.Go(func() { _, _ = s.reach(background, region) }) // so that the first visitor need not wait for it
	}
	return s, nil
}

// Secrets implements store.Store.
func (s *Store) Secrets() store.Secrets { return s.secrets }

// Close disconnects. No call may be in progress.
func (s *Store) Close() error {
	s.stop()
	s.workers.Wait()
	s.disconnectRemotes()
	s.db.session.Close()
	return nil
}
