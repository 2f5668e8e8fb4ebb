package cache

import (
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pith-link/pith/internal/link"
)

func TestSlowReadCannotUndoAnInvalidation(t *testing.T) {
	for _, invalidate := range []func(*Cache){func(c *Cache) { c.Invalidate("a") }, (*Cache).InvalidateAll} {
		simulate(t, func(t *testing.T, c *Cache, o *origin) {
			o.behave(time.Second, nil)
			slow := c.load(t.Context(), c.Ticket("a"), true)
			synctest.Wait()

			o.behave(0, nil)
			o.put(destination("a", link.Disabled))
			invalidate(c)
			require.Equal(t, link.Disabled, stateOf(t, c, "a"), "a later request doesn't share the slow read")

			require.Equal(t, destination("a", link.Active), (<-slow).Val)
			require.False(t, isActive(c, "a"))
			require.Equal(t, link.Disabled, stateOf(t, c, "a"))
		})
	}
}

func TestNoRacingReadUndoesAnInvalidation(t *testing.T) {
	c, o := start(t)
	for i := range 1000 {
		key := link.ID(strconv.Itoa(i))
		o.put(destination(key, link.Active))
		var readers sync.WaitGroup
		for range 4 {
			readers.Go(func() { _, _ = c.Get(t.Context(), key) })
		}
		if i%2 == 0 {
			stateOf(t, c, key)
		}
		o.put(destination(key, link.Disabled))
		c.Invalidate(key)
		require.False(t, isActive(c, key))
		readers.Wait()
		require.Equal(t, link.Disabled, stateOf(t, c, key))
	}
}

func TestMissIsRememberedBriefly(t *testing.T) {
	simulate(t, func(t *testing.T, c *Cache, o *origin) {
		_, err := c.Get(t.Context(), "new")
		require.ErrorIs(t, err, link.ErrNotFound)
		o.put(destination("new", link.Active)) // by another node

		time.Sleep(MissLife - time.Millisecond)
		_, err = c.Get(t.Context(), "new")
		require.ErrorIs(t, err, link.ErrNotFound)
		require.False(t, isActive(c, "new"))

		time.Sleep(time.Millisecond)
		require.Equal(t, link.Active, stateOf(t, c, "new"))
	})
}

func TestGetDespiteMissAsksAgain(t *testing.T) {
	simulate(t, func(t *testing.T, c *Cache, o *origin) {
		_, err := c.Get(t.Context(), "new")
		require.ErrorIs(t, err, link.ErrNotFound)
		o.put(destination("new", link.Active))
		_, err = c.GetDespiteMiss(t.Context(), "new")
		require.NoError(t, err)
	})
}

func TestImpossibleKeyIsNotLookedUp(t *testing.T) {
	c, o := start(t)
	_, err := c.Get(t.Context(), link.ID(strings.Repeat("k", 300)))
	require.ErrorIs(t, err, link.ErrNotFound)
	require.Zero(t, o.reads.Load())
}

func TestCreateIsWrittenThrough(t *testing.T) {
	c, o := start(t)
	c.Created(destination("new", link.Active), c.Ticket("new"))
	require.True(t, isActive(c, "new"))
	require.Zero(t, o.reads.Load())
}

// The zero ticket writes nothing through.
func TestCreateEndsAMissEvenWithoutItsEntry(t *testing.T) {
	for _, missTakes := range []time.Duration{0, MissLife / 2} {
		simulate(t, func(t *testing.T, c *Cache, o *origin) {
			o.behave(missTakes, nil)
			miss := c.load(t.Context(), c.Ticket("new"), true)
			synctest.Wait()

			o.put(destination("new", link.Active))
			c.Created(destination("new", link.Active), Ticket{})
			require.ErrorIs(t, (<-miss).Err, link.ErrNotFound)
			require.Equal(t, link.Active, stateOf(t, c, "new"))
		})
	}
}

func TestSlowCreateCannotUndoATakedown(t *testing.T) {
	c, o := start(t)
	ticket := c.Ticket("new")
	o.put(destination("new", link.Disabled))
	c.Invalidate("new")
	c.Created(destination("new", link.Active), ticket)
	require.False(t, isActive(c, "new"))
	require.Equal(t, link.Disabled, stateOf(t, c, "new"))
}

func TestEntryKeepsEveryField(t *testing.T) {
	c, o := start(t)
	at := time.Date(2300, 1, 2, 3, 4, 5, 6000, time.UTC)
	for _, d := range []link.Destination{
		{ID: link.NewID(strings.Repeat("h", link.MaxHostLength), strings.Repeat("k", link.MaxKeyLength)), ForwardQuery: true, Target: strings.Repeat("t", link.MaxTargetBytes), State: link.Flagged},
		{ID: "expiring", Target: "t", State: link.Active, ExpiresAt: at},
		{ID: "scanned", State: link.Blocked, BlockLapsesAt: at},
	} {
		c.Created(d, c.Ticket(d.ID))
		got, err := c.Get(t.Context(), d.ID)
		require.NoError(t, err)
		require.Equal(t, d, got)
		require.Equal(t, d.State == link.Active, isActive(c, d.ID))
	}
	require.Zero(t, o.reads.Load())
	_, active := c.Active([]byte("expiring"), at)
	require.False(t, active)
}

func TestKeysWithOneHashAreToldApart(t *testing.T) {
	c, _ := start(t)
	c.entries.put(c.Ticket("a").hash, newEntry(destination("other", link.Active), 0, time.Now()))
	require.False(t, isActive(c, "a"))
	d, err := c.Get(t.Context(), "a")
	require.NoError(t, err)
	require.Equal(t, destination("a", link.Active), d)
}

func TestActiveAllocatesNothing(t *testing.T) {
	c, _ := start(t)
	stateOf(t, c, "a")
	key, now, active := []byte("a"), time.Now(), false
	require.Zero(t, testing.AllocsPerRun(1000, func() { _, active = c.Active(key, now) }))
	require.True(t, active)
}
