package changes

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pith-link/pith/server/internal/store"
)

func TestChangeThatIsReplicatedLateIsApplied(t *testing.T) {
	for _, lag := range []time.Duration{25 * time.Second, 31 * time.Second, 44 * time.Second, 5 * time.Minute, 55 * time.Minute} {
		for _, writeLag := range []time.Duration{0, 25 * time.Second} {
			synctest.Test(t, func(t *testing.T) {
				c, _, there := newCluster(t)
				note := store.Change{Kind: store.LinkChanged, ID: "key", At: time.Now()}
				time.Sleep(lag)
				require.NoError(t, c.NoteChanges(t.Context(), note))
				time.Sleep(writeLag)
				require.NoError(t, c.write(t.Context()))
				time.Sleep(sweepEvery)
				require.EqualValues(t, 1, there.cached.Load(), "a note after %s, and its write %s later", lag, writeLag)

				time.Sleep(2 * time.Hour)
				require.LessOrEqual(t, there.invalidations.Load(), int64(4+lateRepeats), "the polls may see it too, but repeats end")
			})
		}
	}
}
