package scanqueue

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestKeysLeaveInOrderAndOnlyOnceUsed(t *testing.T) {
	dir := t.TempDir()
	q, err := Open(dir)
	require.NoError(t, err)
	consume := func(outcome error) (got []string) {
		require.ErrorIs(t, q.Consume(2, func(keys []string) error { got = keys; return outcome }), outcome)
		return got
	}
	require.NoError(t, q.Push([]string{"a", "b", "c"}))
	assert.Equal(t, []string{"a", "b"}, consume(assert.AnError))
	assert.Equal(t, []string{"a", "b"}, consume(nil))
	assert.ErrorIs(t, q.Push(make([]string, Capacity)), ErrFull)
	require.NoError(t, q.Close())

	q, err = Open(dir)
	require.NoError(t, err)
	defer q.Close()
	require.NoError(t, q.Push([]string{"d"}))
	assert.Equal(t, []string{"c", "d"}, consume(nil))
	assert.Empty(t, consume(nil))
}
