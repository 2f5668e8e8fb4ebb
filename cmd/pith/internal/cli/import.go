package cli

import (
	"cmp"
	"context"
	"errors"

	pith "github.com/pith-link/pith/clients/go"
	pithv1 "github.com/pith-link/pith/gen/pith/v1"
)

type importCommand struct {
	File   string `arg:"" help:"The CSV of Bitly, Shlink, YOURLS, Dub or Pith, JSON Lines, or a list of URLs; - is standard input."`
	DryRun bool   `help:"Report what would happen, and write nothing."`
	Owner  string `scoped:"" placeholder:"NAME" help:"Give every link to this owner (admin)."`
	reading
	output
	remote
}

func (c *importCommand) Run(ctx context.Context, p *process, client *pith.Client) error {
	file, err := c.open(ctx, p, c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	// Asking first also means that a wrong address fails at once, and is not waited out like a restart.
	caller, err := client.GetCaller(ctx, &pithv1.GetCallerRequest{})
	if err != nil {
		return err
	}
	isAdmin := caller.GetRole() == pithv1.Role_ROLE_ADMIN
	if !isAdmin && c.Owner != "" && c.Owner != caller.GetOwner() {
		return coded{errors.New("--owner takes an admin's API key"), exitDenied}
	}
	var ownersDropped bool
	var keyless int
	rehearsed := newRehearsal(maxRehearsedKeys)
	counts := &tally{process: p, source: file, json: c.JSON}
	err = bulk{
		source: file,
		send: func(ctx context.Context, entries []*entry) ([]*pithv1.ImportResult, error) {
			request := &pithv1.ImportLinksRequest{DryRun: c.DryRun}
			for _, e := range entries {
				if e.Link.Owner = cmp.Or(c.Owner, e.Link.Owner); !isAdmin && e.Link.Owner != "" && e.Link.Owner != caller.GetOwner() {
					e.Link.Owner, ownersDropped = "", true
				}
				request.Links = append(request.Links, e.Link)
			}
			reply, err := client.ImportLinks(ctx, request)
			return reply.GetResults(), err
		},
		report: func(e *entry) error {
			if c.DryRun {
				rehearsed.check(e)
			}
			if e.Err != nil || e.Link.GetKey() != "" {
				return counts.add(e, "")
			}
			keyless++
			return counts.add(e, printable(e.stored.GetShortUrl())+"\t"+printable(e.stored.GetLongUrl())+"\n")
		},
	}.run(ctx)

	verb := "Imported"
	if c.DryRun {
		verb = "Dry run: would import"
	}
	p.note("%s %s; %d already here.", verb, plural(counts.created, "link"), counts.existed)
	if err != nil {
		p.note("The import is not complete. Running it again makes no duplicates.")
		return err
	}
	if rehearsed.overflowed {
		p.note("A dry run remembers %d new keys. It can miss a clash between two rows that come after those.", maxRehearsedKeys)
	}
	if keyless > 0 {
		p.note("%s had no key in the file, so Pith derives one from the row.", plural(keyless, "link"))
	}
	if ownersDropped {
		p.note("Not carried over: other owners, which takes an admin's key. The links belong to %s.", caller.GetOwner())
	}
	return counts.finish()
}
