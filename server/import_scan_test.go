package server_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/server/internal/abuse/safebrowsing/sbtest"
)

func TestOnlyAnAdminsImportedFlagOutranksAScan(t *testing.T) {
	t.Parallel()
	google := sbtest.NewServer(t)
	google.List("evil.example/", "SOCIAL_ENGINEERING")
	n := startScanning(t, google)
	flagged := func(key, target string) *pithv1.ImportLinksRequest {
		return &pithv1.ImportLinksRequest{Links: []*pithv1.ImportedLink{{Key: key, LongUrl: target, State: pithv1.State_STATE_FLAGGED}}}
	}
	_, err := n.Admin().ImportLinks(t.Context(), flagged("ruled", "https://doubtful.example/"))
	require.NoError(t, err)
	writer := n.Client(n.NewKey("phisher", pithv1.Role_ROLE_WRITER).GetSecret())
	imported, err := writer.ImportLinks(t.Context(), flagged("prize", "https://evil.example/"))
	require.NoError(t, err)
	assert.Equal(t, pithv1.State_STATE_FLAGGED, imported.GetResults()[0].GetLink().GetState())
	awaitState(t, n, "prize", pithv1.State_STATE_BLOCKED)
	require.Eventually(t, func() bool { return n.Metric("pith_scan_queue_links") == 0 }, patience, tick)
	awaitState(t, n, "ruled", pithv1.State_STATE_FLAGGED)
}
