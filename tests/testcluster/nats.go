package testcluster

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"

	"github.com/nats-io/nats.go"
)

const natsPort = "4222"

// natsSettings let streams reserve more than the disk has. Each keyspace's streams reserve up to 1.6 GB, of which tests
// use next to nothing, so a few dozen keyspaces would leave no room for another's.
const natsSettings = "jetstream { max_file_store: 100TB }"

// NATS is a nats-server with JetStream.
type NATS struct {
	// Addr is host:port.
	Addr string
	// URL is Addr with the nats scheme, and no credentials.
	URL string

	cluster *Cluster
	process process
}

func newNATS(c *Cluster) *NATS {
	addr := net.JoinHostPort(c.host(0), natsPort)
	return &NATS{
		Addr:    addr,
		URL:     "nats://" + addr,
		cluster: c,
		process: process{dir: filepath.Join(c.config.Dir, "nats"), detach: c.config.Detach},
	}
}

// Start starts the server on the streams it had, unless it runs, and returns when it answers.
// It doesn't need the Cassandra nodes.
func (n *NATS) Start(ctx context.Context) error {
	if !n.process.running() {
		if err := n.launch(); err != nil {
			return err
		}
	}
	return n.process.await(ctx, n.ready)
}

// Kill ends the server as a crash would.
func (n *NATS) Kill() error { return n.process.kill() }

func (n *NATS) launch() error {
	c := n.cluster
	program := filepath.Join(c.tools, "bin", "nats-server")
	if _, err := os.Stat(program); err != nil {
		return fmt.Errorf("run `make cluster-tools` first: %w", err)
	}
	if err := c.prepare(); err != nil {
		return err
	}
	settings := filepath.Join(c.config.Dir, "nats.conf")
	if err := os.WriteFile(settings, []byte(natsSettings), 0o600); err != nil {
		return err
	}
	args := []string{"--config", settings, "--addr", c.host(0), "--port", natsPort, "--store_dir", n.process.dir}
	if c.config.Auth {
		args = append(args, "--user", User, "--pass", Password)
	}
	if c.config.TLS {
		args = append(args, "--tls", "--tlscert", c.CAFile, "--tlskey", c.keyFile())
	}
	return n.process.start(n.Addr, program, args...)
}

// ready only connects: the server opens its port after JetStream has recovered.
func (n *NATS) ready(context.Context) error {
	options := []nats.Option{nats.UserInfo(User, Password)}
	if n.cluster.config.TLS {
		options = append(options, nats.RootCAs(n.cluster.CAFile))
	}
	conn, err := nats.Connect(n.URL, options...)
	if err != nil {
		return err
	}
	conn.Close()
	return nil
}
