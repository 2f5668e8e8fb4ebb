package cli

import (
	"context"
	"io"

	pith "github.com/pith-link/pith/clients/go"
	pithv1 "github.com/pith-link/pith/gen/pith/v1"
)

type exportCommand struct {
	whose
	Format string `scoped:"" default:"csv" enum:"csv,jsonl" help:"One of ${enum}."`
	JSON   bool   `name:"json" help:"The same as --format jsonl."`
	remote
}

func (c *exportCommand) Run(ctx context.Context, p *process, client *pith.Client) error {
	links := client.Links(ctx, &pithv1.ListLinksRequest{Owner: c.Owner, AllOwners: c.All, PageSize: pageSize})
	if c.JSON || c.Format == "jsonl" {
		return printEach(p.stdout, links, func(w io.Writer, link *pithv1.Link) error { return printJSON(w, link) })
	}
	header := []string{"key", "short_url", "long_url", "title", "state", "created_at", "expires_at", "owner"}
	return printCSV(p.stdout, links, header, func(link *pithv1.Link) []string {
		return []string{
			link.GetKey(), link.GetShortUrl(), link.GetLongUrl(), link.GetTitle(), word(link.GetState()),
			exactTime(link.GetCreatedAt()), exactTime(link.GetExpiresAt()), link.GetOwner(),
		}
	})
}
