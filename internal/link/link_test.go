package link

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
)

func TestState(t *testing.T) {
	now := time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)
	clean := Review{Verdict: pithv1.Verdict_VERDICT_CLEAN, At: now}
	flagged := Review{Verdict: pithv1.Verdict_VERDICT_FLAGGED, At: now}
	blocked := Review{Verdict: pithv1.Verdict_VERDICT_BLOCKED, At: now}
	oldBlock := Review{Verdict: pithv1.Verdict_VERDICT_BLOCKED, At: now.Add(-ScanBlockLife)}
	for name, c := range map[string]struct {
		link Link
		want State
	}{
		"new":                                {Link{}, Active},
		"about to expire":                    {Link{ExpiresAt: now.Add(time.Microsecond)}, Active},
		"at its expiry":                      {Link{ExpiresAt: now}, Expired},
		"flagged and expired":                {Link{Moderation: flagged, ExpiresAt: now}, Expired},
		"blocked and expired":                {Link{Moderation: blocked, ExpiresAt: now}, Blocked},
		"disabled, whatever else":            {Link{DisabledAt: now, Moderation: clean, ExpiresAt: now}, Disabled},
		"untrusted":                          {Link{Untrusted: true}, Flagged},
		"untrusted and found clean":          {Link{Untrusted: true, Scan: clean}, Active},
		"only reported":                      {Link{Report: Review{Reason: "spam", At: now}}, Active},
		"cleared by a moderator over a scan": {Link{Moderation: clean, Scan: blocked}, Active},
		"flagged by a moderator over a scan": {Link{Moderation: flagged, Scan: clean}, Flagged},
		"blocked by a recent scan":           {Link{Scan: blocked}, Blocked},
		"blocked by an old scan":             {Link{Scan: oldBlock}, Flagged},
		"blocked by an old scan and expired": {Link{Scan: oldBlock, ExpiresAt: now}, Expired},
		"blocked by a moderator long ago":    {Link{Moderation: oldBlock, Scan: oldBlock}, Blocked},
	} {
		assert.Equal(t, c.want, c.link.Destination().StateAt(now), name)
	}
}

func TestEachReviewerHasItsOwnField(t *testing.T) {
	var l Link
	l.SetReview(ByModerator, Review{Reason: "m"})
	l.SetReview(ByScan, Review{Reason: "s"})
	l.SetReview(ByReporter, Review{Reason: "r"})
	assert.Equal(t, Link{Moderation: Review{Reason: "m"}, Scan: Review{Reason: "s"}, Report: Review{Reason: "r"}}, l)
}
