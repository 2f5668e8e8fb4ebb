package jetstream

import (
	"context"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/stretchr/testify/require"

	"github.com/pith-link/pith/internal/click"
)

// requireWorking waits until a change and a batch get from one node to the other.
func requireWorking(t *testing.T, from, to *node, key string) {
	t.Helper()
	batch := newBatches(1)[0]
	await(t, func() bool { return to.Connected() && from.Ship(t.Context(), batch) == nil })
	await(t, func() bool { return from.Announce(t.Context(), takedown(key)) == nil })
	await(t, func() bool { return slices.Contains(to.heard(), takedown(key)) })
	await(t, func() bool {
		return slices.ContainsFunc(append(from.counted(), to.counted()...), func(b click.Batch) bool { return b.ID == batch.ID })
	})
}

func TestNodesOutlastNATS(t *testing.T) {
	t.Parallel()
	s := startNATS(t, &server.Options{})
	s.stop()
	a, b := join(t, s.url, Options{}), join(t, s.url, Options{})
	for round := range 2 {
		a.awaitLoss()
		b.awaitLoss()
		require.False(t, a.Connected())
		require.ErrorIs(t, a.Announce(t.Context(), takedown("lost")), ErrDown)
		require.ErrorIs(t, a.Ship(t.Context(), newBatches(1)...), ErrDown)

		require.NoError(t, os.RemoveAll(s.options.StoreDir))
		before := len(b.heard())
		s.start()
		requireWorking(t, a, b, fmt.Sprint(round))
		require.Equal(t, anything(), b.heard()[before])
		s.stop()
	}
}

func TestDeletedStreamsAreMadeAgain(t *testing.T) {
	t.Parallel()
	s := startNATS(t, &server.Options{})
	a, b := join(t, s.url, Options{}), join(t, s.url, Options{})
	requireWorking(t, a, b, "before")
	require.NoError(t, s.admin().DeleteStream(t.Context(), clickStream(deployment, 0).Name))
	require.NoError(t, s.admin().DeleteStream(t.Context(), changeStream(deployment).Name))
	await(t, func() bool { return slices.Contains(b.heard(), anything()) })
	requireWorking(t, a, b, "after")
}

func TestASilentNetworkIsNoticed(t *testing.T) {
	t.Parallel()
	s := startNATS(t, &server.Options{})
	path := startRelay(t, s)
	n, other := join(t, path.url, Options{}), join(t, s.url, Options{})
	path.silent.Store(true)
	other.announce(takedown("missed"))
	require.ErrorIs(t, n.Announce(t.Context(), takedown("lost")), context.DeadlineExceeded)
	n.awaitLoss()
	path.silent.Store(false)
	n.expect(takedown("missed"))
}

func TestAClusterKeepsThreeCopiesAndSurvivesALoss(t *testing.T) {
	t.Parallel()
	var reserved []net.Listener // held, so that nothing else gets a port before its server starts
	var routes, urls []string
	for range 3 {
		free, err := net.Listen("tcp", "127.0.0.1:0")
		require.NoError(t, err)
		reserved, routes = append(reserved, free), append(routes, "nats://"+free.Addr().String())
	}
	servers := map[string]*natsServer{}
	for _, free := range reserved {
		port := free.Addr().(*net.TCPAddr).Port
		require.NoError(t, free.Close())
		s := startNATS(t, &server.Options{
			ServerName: fmt.Sprint("n", port), Routes: server.RoutesFromStr(strings.Join(routes, ",")),
			Cluster: server.ClusterOpts{Name: "test", Host: "127.0.0.1", Port: port},
		})
		servers[s.Name()], urls = s, append(urls, s.url)
	}
	a, b := join(t, strings.Join(urls, ","), Options{}), join(t, strings.Join(urls, ","), Options{})
	requireWorking(t, a, b, "before")

	first := b.connection.Load()
	inUse := servers[first.ConnectedServerName()]
	require.Equal(t, 3, inUse.stream(changeStream(deployment)).CachedInfo().Config.Replicas)
	require.Equal(t, 3, inUse.stream(clickStream(deployment, 0)).CachedInfo().Config.Replicas)
	inUse.stop()
	await(t, func() bool { return b.connection.Load() != first })
	requireWorking(t, a, b, "after")
}
