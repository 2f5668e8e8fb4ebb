package rest

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pith-link/pith/gen/openapi"
)

func TestAllowedMethodsAreTheSchemas(t *testing.T) {
	var document struct{ Paths map[string]map[string]any }
	require.NoError(t, json.Unmarshal([]byte(openapi.Document), &document))
	delete(document.Paths, "/{key}")
	require.NotEmpty(t, document.Paths)
	for path, operations := range document.Paths {
		assert.ElementsMatch(t, slices.Collect(maps.Keys(operations)), strings.Split(strings.ToLower(allowedMethods(path)), ", "), path)
	}
}
