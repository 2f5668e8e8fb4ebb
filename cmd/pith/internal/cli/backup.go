package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/dustin/go-humanize"

	pith "github.com/pith-link/pith/clients/go"
	pithv1 "github.com/pith-link/pith/gen/pith/v1"
)

type backupCommand struct {
	File string `arg:"" help:"The file to write, which holds the server's secrets; - is standard output."`
	remote
}

func (c *backupCommand) Run(ctx context.Context, p *process, client *pith.Client) error {
	var size uint64
	download := func(w io.Writer) error {
		stream, err := client.Backup(ctx, &pithv1.BackupRequest{})
		for err == nil {
			var piece *pithv1.BackupResponse
			if piece, err = stream.Recv(); errors.Is(err, io.EOF) {
				return nil
			} else if err == nil {
				size += uint64(len(piece.GetChunk()))
				_, err = w.Write(piece.GetChunk())
			}
		}
		return err
	}
	if c.File == "-" {
		return download(p.stdout)
	}
	if err := replaceFile(c.File, download); err != nil {
		return err
	}
	p.note("Saved %s in %s.", humanize.Bytes(size), c.File)
	return nil
}

// replaceFile makes a file of mode 0600 that takes the name only once it is whole and on disk, so that a failure leaves
// an older backup as it was. It does what package renameio would, which doesn't build on Windows.
func replaceFile(name string, write func(io.Writer) error) error {
	if old, err := os.Lstat(name); err == nil && !old.Mode().IsRegular() {
		return usageError("%s is not a regular file; name a file, or - for standard output", name)
	}
	file, err := os.CreateTemp(filepath.Dir(name), "."+filepath.Base(name)+".*")
	if err != nil {
		return fmt.Errorf("can't write %s: %w", name, errors.Unwrap(err))
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if err := write(file); err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), name)
}
