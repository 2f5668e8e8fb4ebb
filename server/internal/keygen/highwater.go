package keygen

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"github.com/google/renameio/v2/maybe"
)

// HighWater is the path of a file, outside the store, that records how far this node has seen the counter go.
// A store that was put back to an earlier state gives itself away by being behind it.
type HighWater string

func (path HighWater) read() (uint64, error) {
	text, err := os.ReadFile(string(path))
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	mark, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", path, err)
	}
	return mark, nil
}

func (path HighWater) write(mark uint64) error {
	return maybe.WriteFile(string(path), fmt.Appendln(nil, mark), 0o600)
}
