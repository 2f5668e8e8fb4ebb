package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"time"

	"github.com/pith-link/pith/server/internal/backup"
	"github.com/pith-link/pith/server/internal/store"
)

// Restore fills an empty store from a backup, and returns what an operator must know of the result. The whole file
// is verified before anything is written.
func Restore(ctx context.Context, from io.ReadSeeker, into Storage, log *slog.Logger) (report string, err error) {
	file, err := backup.Open(from)
	if err != nil {
		return "", err
	}
	opened, err := into.open(ctx, file.Secrets, 0, log)
	if err != nil {
		return "", err
	}
	summary, err := file.Restore(ctx, opened, time.Now)
	return summary.String(), errors.Join(err, opened.Close())
}

// MendCounter moves the key counter past all that can have been leased since the state that the store is in.
func MendCounter(ctx context.Context, of Storage, log *slog.Logger) (report string, err error) {
	if _, err := os.Stat(of.embeddedDir()); err != nil && !of.IsShared() {
		return "", fmt.Errorf("--data: there is no store to mend: %w", err)
	}
	opened, err := of.open(ctx, store.Secrets{}, 0, log)
	if err != nil {
		return "", err
	}
	skip, err := backup.MendCounter(ctx, opened, of.highWater(opened), time.Now)
	return skip.String(), errors.Join(err, opened.Close())
}
