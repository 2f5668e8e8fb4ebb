package pith_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestImportingTheClientCompilesNoEngine(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	require.NoError(t, err)
	packages := strings.Fields(string(listing))
	require.Contains(t, packages, "google.golang.org/grpc")
	for _, name := range packages {
		assert.NotRegexp(t, `pebble|gocql|scylladb|nats-io|pith/(server|gateway|internal|node)`, name)
	}
}
