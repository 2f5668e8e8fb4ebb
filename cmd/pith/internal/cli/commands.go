package cli

import (
	"fmt"
)

// Commands are the commands that need no store of their own.
type Commands struct {
	Version versionCommand `cmd:"" help:"Print this program's version."`
}

type versionCommand struct{}

func (versionCommand) Run(p *process) error {
	_, err := fmt.Fprintln(p.stdout, "pith", p.version)
	return err
}
