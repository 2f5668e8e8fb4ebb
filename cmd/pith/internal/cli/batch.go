package cli

import (
	"context"
	"crypto/rand"
	"fmt"

	pith "github.com/pith-link/pith/clients/go"
	pithv1 "github.com/pith-link/pith/gen/pith/v1"
)

type batchCommand struct {
	File string `arg:"" default:"-" help:"A list of URLs, or a table with long_url and any of alias, title and expires_at. Standard input if left out."`
	reading
	output
	remote
}

func (*batchCommand) Help() string {
	return "Prints one line for each row, in order: its short link, or nothing if it is refused. " +
		"Each run makes new links; `pith import` does not."
}

func (c *batchCommand) Run(ctx context.Context, p *process, client *pith.Client) error {
	// Asking first means that a wrong address fails at once, and is not waited out like a restart.
	if _, err := client.GetCaller(ctx, &pithv1.GetCallerRequest{}); err != nil {
		return err
	}
	file, err := c.open(ctx, p, c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	run := rand.Text()
	counts := &tally{process: p, source: file, json: c.JSON}
	err = bulk{
		source: file,
		send: func(ctx context.Context, entries []*entry) (results []*pithv1.ImportResult, _ error) {
			request := &pithv1.BatchShortenRequest{}
			for _, e := range entries {
				request.Requests = append(request.Requests, &pithv1.ShortenRequest{
					LongUrl: e.Link.GetLongUrl(), CustomAlias: e.Link.GetKey(), Title: e.Link.GetTitle(), ExpiresAt: e.Link.GetExpiresAt(),
					IdempotencyKey: fmt.Sprintf("%s/%d/%s", run, e.Line, e.Link.GetKey()), // the same on every attempt
				})
			}
			reply, err := client.BatchShorten(ctx, request)
			for _, result := range reply.GetResults() {
				results = append(results, asImportResult(result))
			}
			return results, err
		},
		report: func(e *entry) error { return counts.add(e, printable(e.stored.GetShortUrl())+"\n") },
	}.run(ctx)
	if err != nil {
		return err
	}
	return counts.finish()
}

func asImportResult(result *pithv1.BatchShortenResult) *pithv1.ImportResult {
	if result.GetError() != nil {
		return &pithv1.ImportResult{Result: &pithv1.ImportResult_Error{Error: result.GetError()}}
	}
	return &pithv1.ImportResult{Result: &pithv1.ImportResult_Link{Link: result.GetLink()}}
}
