package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/internal/apierror"
)

// tally reports what became of a file's rows, and counts them.
type tally struct {
	*process
	*source
	json bool

	created, existed, refused int
}

// outcome is one line of --json.
type outcome struct {
	Line     int    `json:"line"`
	Outcome  string `json:"outcome"`
	Key      string `json:"key,omitempty"`
	ShortURL string `json:"short_url,omitempty"`
	LongURL  string `json:"long_url,omitempty"`
	Reason   string `json:"reason,omitempty"`
	Error    string `json:"error,omitempty"`
}

// add counts a row. text is what a person should get on standard output for it, if anything.
func (t *tally) add(e *entry, text string) error {
	o := outcome{
		Line: e.Line, Key: cmp.Or(e.stored.GetKey(), e.Link.GetKey()),
		ShortURL: e.stored.GetShortUrl(), LongURL: cmp.Or(e.stored.GetLongUrl(), e.Link.GetLongUrl()),
	}
	switch {
	case e.Err != nil:
		t.refused++
		o.Outcome, o.Error = "refused", e.Err.Error()
		o.Reason = cmp.Or(apierror.ReasonOf(e.Err), pithv1.ErrorReason_MALFORMED_REQUEST).String()
		_ = t.progress.Clear()
		if o.Key != "" {
			t.note("line %d: %s: %s", e.Line, o.Key, o.Error)
		} else {
			t.note("line %d: %s", e.Line, o.Error)
		}
	case e.existed:
		t.existed++
		o.Outcome = "existed"
	default:
		t.created++
		o.Outcome = "created"
	}
	if t.json {
		_ = t.progress.Clear()
		return printJSONValue(t.stdout, o)
	}
	if text == "" {
		return nil
	}
	_ = t.progress.Clear()
	_, err := fmt.Fprint(t.stdout, text)
	return err
}

// finish says what was left behind, once the whole file has been read.
func (t *tally) finish() error {
	if unused := t.Unused(); len(unused) > 0 {
		t.note("Not carried over: %s.", strings.Join(unused, ", "))
	}
	if t.Skipped() > 0 {
		t.note("Skipped %s of titles, comments or totals.", plural(t.Skipped(), "row"))
	}
	if t.refused > 0 {
		return coded{errors.New(plural(t.refused, "bad row") + ", listed above"), exitRefused}
	}
	return nil
}
