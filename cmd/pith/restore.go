package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	"github.com/pith-link/pith/server"
)

type restoreCommand struct {
	File string `arg:"" help:"A file that 'pith backup' wrote."`
	server.Storage
}

func (c *restoreCommand) Run(ctx context.Context) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	report, err := server.Restore(ctx, file, c.Storage, slog.Default())
	if err != nil {
		return fmt.Errorf("restoring %s: %w", c.File, err)
	}
	fmt.Println(report)
	return nil
}

type mendCounterCommand struct{ server.Storage }

func (c *mendCounterCommand) Run(ctx context.Context) error {
	report, err := server.MendCounter(ctx, c.Storage, slog.Default())
	if err != nil {
		return err
	}
	fmt.Println(report)
	return nil
}
