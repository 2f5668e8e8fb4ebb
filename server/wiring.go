package server

import (
	"context"
	"fmt"
	"net/netip"
	"runtime"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/pith-link/pith/internal/cache"
	"github.com/pith-link/pith/internal/click"
	"github.com/pith-link/pith/internal/link"
	"github.com/pith-link/pith/internal/ratelimit"
	"github.com/pith-link/pith/internal/rpc"
	"github.com/pith-link/pith/server/internal/auth"
	"github.com/pith-link/pith/server/internal/backup"
	"github.com/pith-link/pith/server/internal/bus/jetstream"
	"github.com/pith-link/pith/server/internal/changes"
	"github.com/pith-link/pith/server/internal/clicks"
	"github.com/pith-link/pith/server/internal/clicks/pipeline"
	"github.com/pith-link/pith/server/internal/create"
	"github.com/pith-link/pith/server/internal/keygen"
	"github.com/pith-link/pith/server/internal/owners"
	"github.com/pith-link/pith/server/internal/protect"
	"github.com/pith-link/pith/server/internal/service"
	"github.com/pith-link/pith/server/internal/store"
	"github.com/pith-link/pith/server/internal/upgrade"
)

func (s *Server) wireStore(ctx context.Context) error {
	if err := s.cfg.checkNotRestoring(); err != nil {
		return err
	}
	s.onStop(s.cfg.handOver)
	opened, err := s.cfg.open(ctx, opening{diskReserve: uint64(s.cfg.DiskReserve), redoBytes: s.cfg.redoBytes()}, s.host.Log)
	if err != nil {
		return err
	}
	s.onStop(opened.Close)
	if err := backup.CheckFinished(ctx, opened); err != nil {
		return err
	}
	if err := s.openEventLog(opened); err != nil {
		return err
	}
	s.oldClicks, _ = opened.(pipeline.OldClicks)
	s.redo, _ = opened.(store.RedoLog)
	changeLog, _ := opened.(store.ChangeLog)
	s.parts.Feed = changes.NewFeed(changes.Config{
		Invalidate: s.invalidate, ChangeLog: changeLog, Now: time.Now, Log: s.host.Log, Metrics: s.host.Metrics,
	})
	if s.parts.Store = store.Counting(opened); s.host.Traces != nil {
		s.parts.Store = store.Traced(s.parts.Store, s.host.Traces)
	}
	s.owners = owners.NewDirectory(s.parts.Store, s.parts.Feed, time.Now)
	if err := s.wireUpgrade(ctx); err != nil {
		return err
	}
	if s.cfg.AdminKey == "" {
		return ensureAdminKey(ctx, opened, s.cfg.AdminKeyFile(), time.Now())
	}
	return nil
}

func (s *Server) wireUpgrade(ctx context.Context) error {
	s.parts.Upgrade = &upgrade.Gate{Store: s.parts.Store, OlderNodes: func(ctx context.Context) ([]string, error) {
		return jetstream.OlderNodes(ctx, s.cfg.NATS, deploymentID(s.parts.Store))
	}}
	if err := s.parts.Upgrade.CatchUp(ctx); err != nil {
		return fmt.Errorf("--store: %w", err)
	}
	s.flag("pith_upgrade_pending", "1 until an admin has run `pith finish-upgrade`.", s.parts.Upgrade.Pending)
	s.background(func(ctx context.Context) { s.parts.Upgrade.Watch(ctx, s.host.Log) })
	return nil
}

func (s *Server) wireCaches(context.Context) (err error) {
	cfg := cache.Config{MaxBytes: s.cfg.Memory.LinkCache, Now: time.Now, Metrics: s.host.Metrics}
	cfg.Load = func(ctx context.Context, id link.ID) (link.Destination, error) {
		l, err := s.parts.Store.Link(ctx, id)
		return l.Destination(), err
	}
	if s.cfg.IsShared() { // a node that is alone misses no invalidation
		cfg.RefreshAfter = cache.UsualRefresh
	}
	if s.parts.Cache, err = cache.New(cfg); err != nil {
		return err
	}
	s.onStop(func() error { s.parts.Cache.Close(); return nil })
	upkeep := auth.NewUpkeep(s.parts.Store, time.Now, s.host.Log)
	s.background(upkeep.Run)
	s.parts.Guard = auth.NewGuard(s.parts.Store, auth.Config{
		AdminSecret: s.cfg.AdminKey, GatewaySecret: s.GatewayKey, AllowAnonymous: s.cfg.AllowAnonymous, Now: time.Now,
		Used: upkeep.Used, CheckOwner: s.owners.Check,
		Failures: ratelimit.New[netip.Addr](float64(s.cfg.LoginFailureRate), s.cfg.LoginFailureRate.Burst(60, 10)),
	})
	return nil
}

func (s *Server) invalidate(change store.Change) {
	links, keys, standings := s.parts.Cache, s.parts.Guard.Keys, s.parts.Moderator.Probation.Standings
	s.owners.Invalidate(change) // first, since those who hear of an owner ask for its record
	s.parts.Events.Invalidate(change)
	switch change.Kind {
	case store.LinkChanged:
		links.Invalidate(link.ID(change.ID))
	case store.APIKeyChanged:
		keys.Forget(change.ID)
	case store.OwnerChanged:
		standings.Forget(change.ID)
	case store.DomainChanged:
		s.parts.Domains.Invalidate(change.ID)
	case store.SubscriptionChanged, store.LinkRelabelled:
	case store.AnythingChanged:
		s.parts.Domains.InvalidateAll()
		links.InvalidateAll()
		keys.ForgetAll()
		standings.ForgetAll()
	}
}

func (s *Server) wireBus(ctx context.Context) error {
	if !s.cfg.IsShared() {
		if s.cfg.NATS != "" {
			s.host.Log.Warn("--nats is not used: a node on the embedded store has nobody to tell")
		}
		s.parts.Feed.Announce = func(context.Context, ...store.Change) error { return nil }
		s.parts.Ship = s.parts.Clicks.Add
		return nil
	}
	nats, err := jetstream.Connect(ctx, s.cfg.NATS, jetstream.Options{
		Deployment: deploymentID(s.parts.Store), Region: int(s.parts.Store.Region()), Log: s.host.Log, Metrics: s.host.Metrics,
		Handlers: jetstream.Handlers{Changed: s.parts.Feed.Heard, Count: s.parts.Clicks.Add, Appended: s.parts.Events.Signals.Raise},
		Events:   s.eventLog.(*jetstream.EventLog),
	})
	if err != nil {
		return fmt.Errorf("--nats: %w", err)
	}
	s.onStop(nats.Close)
	s.flag("pith_bus_connected", "1 while the node is in touch with NATS.", nats.Connected)
	s.parts.Feed.Announce = nats.Announce
	s.parts.Ship = clicks.Gated(s.parts.Upgrade, func(ctx context.Context, batches ...click.Batch) error {
		if nats.Ship(ctx, batches...) == nil {
			return nil
		}
		return s.parts.Clicks.Add(ctx, batches...) // a batch that the bus took after all is still counted once
	})
	return nil
}

func (s *Server) wireCreator(context.Context) error {
	secrets := s.parts.Store.Secrets()
	generator := &keygen.Generator{
		Store: s.parts.Store, Permutation: keygen.NewPermutation(secrets.Permutation),
		HighWater: s.cfg.highWater(s.parts.Store), Now: time.Now, Log: s.host.Log,
	}
	generator.Start(s.work, &s.workers, s.host.Metrics)
	s.parts.Protection = service.Protection{
		Hasher:  protect.NewHasher(secrets.Signing, s.cfg.Memory.Hashes),
		Checker: protect.NewChecker(time.Now, s.cfg.Memory.Hashes),
		Spender: &protect.Spender{Store: s.parts.Store, Now: time.Now},
	}
	s.parts.Creator = &create.Creator{
		Store: s.parts.Store, Cache: s.parts.Cache, Site: s.parts.Domains.SiteWith, Gate: s.parts.Upgrade, Now: time.Now,
		Permutation: generator.Permutation, Secret: secrets.Signing, NextKey: generator.Key, Screen: s.parts.Screen.Check,
		MarkUsed: s.parts.Domains.MarkUsed, Passwords: s.parts.Protection.Hasher, Shared: s.cfg.IsShared(),
		Turns: make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1)),
		Made: func(ctx context.Context, links []link.Link) error {
			// The moderators' queue comes first, so that a scan which clears a link finds its entry to remove.
			err := s.parts.Moderator.Enqueue(ctx, links)
			s.parts.Scanner.Created(links)
			return err
		},
		Shortened: s.parts.Events.Router.Made, InsertImported: s.parts.Events.Router.Import,
	}
	s.parts.Limits = service.Limits{
		Creates:          ratelimit.New[string](float64(s.cfg.CreateRate), s.cfg.CreateRate.Burst(10, rpc.MaxBatch)),
		AnonymousCreates: ratelimit.New[netip.Addr](float64(s.cfg.AnonymousRate), s.cfg.AnonymousRate.Burst(10, 20)),
		Reports:          ratelimit.New[netip.Addr](float64(s.cfg.ReportRate), s.cfg.ReportRate.Burst(10, 20)),
		Deliveries:       ratelimit.New[string](1, 20),
		Misses:           ratelimit.NewDistinct[string](float64(s.host.MissRate), s.host.MissRate.Burst(30, 100)),
		Rehearsals:       ratelimit.New[string](float64(s.host.MissRate), service.RehearsedKeys),
	}
	return nil
}

// flag registers a gauge that is 1 or 0.
func (s *Server) flag(name, help string, isSet func() bool) {
	promauto.With(s.host.Metrics).NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 {
		if isSet() {
			return 1
		}
		return 0
	})
}
