package service

import (
	"context"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/server/internal/store"
)

func FuzzPageToken(f *testing.F) {
	mine, theirs := listing{scope: []string{"ab", "c"}}, listing{scope: []string{"a", "bc"}}
	f.Add([]byte("\x00\xff cursor"), "AAAA")
	f.Add([]byte{}, theirs.token([]byte("x")))
	f.Fuzz(func(t *testing.T, cursor []byte, forged string) {
		token := mine.token(append([]byte{}, cursor...))
		require.Equal(t, token, url.QueryEscape(token))
		back, err := mine.cursor(token)
		require.NoError(t, err)
		require.Equal(t, string(cursor), string(back))
		_, err = theirs.cursor(token)
		require.Error(t, err)
		if _, err = mine.cursor(forged); forged != "" {
			require.Error(t, err)
		}
	})
}

func TestShortPagesAreFilledWithinABound(t *testing.T) {
	for perRead, want := range map[int]int{0: 0, 3: 10} {
		reads := 0
		items, next, err := readPage(t.Context(), listing{}, &pithv1.ListLinksRequest{PageSize: 10},
			func(_ context.Context, page store.Page) ([]int, store.Cursor, error) {
				reads++
				return make([]int, min(perRead, page.Limit)), store.Cursor("more"), nil
			})
		require.NoError(t, err)
		assert.Len(t, items, want)
		assert.NotEmpty(t, next)
		assert.LessOrEqual(t, reads, maxReadsPerPage)
	}
}
