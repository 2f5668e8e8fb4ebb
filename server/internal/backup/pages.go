package backup

import (
	"context"

	"github.com/pith-link/pith/server/internal/store"
)

const pageSize = 500

// listing is any of a store's paged reads.
type listing[T any] = func(context.Context, store.Page) ([]T, store.Cursor, error)

// eachPage visits a listing to its end.
func eachPage[T any](ctx context.Context, list listing[T], visit func([]T) error) error {
	for page := (store.Page{Limit: pageSize}); ctx.Err() == nil; {
		items, next, err := list(ctx, page)
		if err == nil {
			err = visit(items)
		}
		if err != nil || next == nil {
			return err
		}
		page.After = next
	}
	return ctx.Err()
}

func entriesOf(journal store.Journal, list string) listing[store.Entry] {
	return func(ctx context.Context, page store.Page) ([]store.Entry, store.Cursor, error) {
		return journal.Entries(ctx, list, page)
	}
}
