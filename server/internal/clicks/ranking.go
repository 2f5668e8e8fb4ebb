package clicks

import (
	"cmp"
	"slices"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/server/internal/clicks/rollup"
)

const (
	// MaxRankedBuckets is how many labels a breakdown names. It is more than there are countries.
	MaxRankedBuckets = rollup.MaxReferrers
	// maxGathered bounds the labels held while reading; each day can bring new referrers.
	maxGathered = 20_000
)

// ranking breaks clicks down by a dimension, largest first.
type ranking struct {
	dimension rollup.Dimension
	clicks    map[string]int64
	other     int64
	byValue   []int64 // one rollup's, so that a label is looked up once a day and not 96 times
}

func newRanking(dimension rollup.Dimension) *ranking {
	return &ranking{dimension: dimension, clicks: map[string]int64{}, byValue: make([]int64, dimension.Values())}
}

func (k *ranking) add(r *rollup.Rollup, within span) (total int64) {
	var values []uint32
	for count := range r.Counts(k.dimension) {
		if within.holds(count.Quarter) {
			if k.byValue[count.Value] == 0 {
				values = append(values, count.Value)
			}
			k.byValue[count.Value] += count.Clicks
			total += count.Clicks
		}
	}
	for _, value := range values {
		clicks := k.byValue[value]
		k.byValue[value] = 0
		if label := r.Label(k.dimension, value); label == rollup.Other {
			k.other += clicks
		} else {
			k.clicks[label] += clicks
		}
	}
	if len(k.clicks) > maxGathered {
		k.keepTop(maxGathered / 2)
	}
	return total
}

func (k *ranking) buckets() []*pithv1.Bucket {
	top := k.keepTop(MaxRankedBuckets)
	if k.other > 0 {
		top = append(top, &pithv1.Bucket{Label: rollup.Other, Clicks: k.other})
	}
	return top
}

// keepTop folds all but the n largest labels into other, and returns those n in order.
func (k *ranking) keepTop(n int) []*pithv1.Bucket {
	ranked := make([]*pithv1.Bucket, 0, len(k.clicks))
	for label, clicks := range k.clicks {
		ranked = append(ranked, &pithv1.Bucket{Label: label, Clicks: clicks})
	}
	slices.SortFunc(ranked, func(a, b *pithv1.Bucket) int {
		return cmp.Or(cmp.Compare(b.Clicks, a.Clicks), cmp.Compare(a.Label, b.Label))
	})
	n = min(n, len(ranked))
	for _, folded := range ranked[n:] {
		k.other += folded.Clicks
		delete(k.clicks, folded.Label)
	}
	return ranked[:n]
}
