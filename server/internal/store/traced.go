package store

import (
	"context"

	"go.opentelemetry.io/otel/trace"

	"github.com/pith-link/pith/internal/link"
)

// Traced gives a span to each call that requests commonly wait for. Background work starts no trace.
func Traced(s Store, traces trace.TracerProvider) Store {
	return traced{s, traces.Tracer("pith/store")}
}

type traced struct {
	Store
	tracer trace.Tracer
}

func (t traced) span(ctx context.Context, method string) trace.Span {
	span := trace.SpanFromContext(ctx)
	if span.IsRecording() {
		_, span = t.tracer.Start(ctx, "store."+method, trace.WithSpanKind(trace.SpanKindClient))
	}
	return span
}

func (t traced) InsertLinks(ctx context.Context, links []link.Link) []Result[link.Link] {
	defer t.span(ctx, "InsertLinks").End()
	return t.Store.InsertLinks(ctx, links)
}

func (t traced) TryClaims(ctx context.Context, claims []Claim) []Result[Claim] {
	defer t.span(ctx, "TryClaims").End()
	return t.Store.TryClaims(ctx, claims)
}

func (t traced) InsertClaims(ctx context.Context, claims []Claim) []Result[Claim] {
	defer t.span(ctx, "InsertClaims").End()
	return t.Store.InsertClaims(ctx, claims)
}

func (t traced) Link(ctx context.Context, id link.ID) (link.Link, error) {
	defer t.span(ctx, "Link").End()
	return t.Store.Link(ctx, id)
}

func (t traced) ReadLinks(ctx context.Context, ids []link.ID) []Result[link.Link] {
	defer t.span(ctx, "ReadLinks").End()
	return ReadLinks(ctx, t.Store, ids)
}

func (t traced) LinksOf(ctx context.Context, listing Listing, page Page) ([]link.Link, Cursor, error) {
	defer t.span(ctx, "LinksOf").End()
	return t.Store.LinksOf(ctx, listing, page)
}

func (t traced) UpdateLinks(ctx context.Context, updates []Update) []error {
	defer t.span(ctx, "UpdateLinks").End()
	return t.Store.UpdateLinks(ctx, updates)
}

func (t traced) GetRows(ctx context.Context, keys []RowKey, visit func(int, []byte) error) error {
	defer t.span(ctx, "GetRows").End()
	return t.Store.GetRows(ctx, keys, visit)
}
