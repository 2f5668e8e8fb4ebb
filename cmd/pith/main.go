// Command pith is the one binary: the server, the edge, and the commands that call them.
package main

import (
	"os"

	"github.com/pith-link/pith/cmd/pith/internal/cli"
)

// version is set by the linker in a release build.
var version string

type commands struct {
	Serve serveCommand `cmd:"" group:"Running Pith" help:"Run a server, with its gateway."`
	Edge  edgeCommand  `cmd:"" group:"Running Pith" help:"Run a gateway alone, near its visitors."`

	Restore     restoreCommand     `cmd:"" group:"Running Pith" help:"Fill an empty directory or keyspace from a backup."`
	MendCounter mendCounterCommand `cmd:"" group:"Running Pith" help:"Make a store that was put back from a snapshot safe to generate keys."`

	cli.Commands
}

func main() { os.Exit(cli.Main(new(commands), version)) }
