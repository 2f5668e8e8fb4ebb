package backup

import (
	"context"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/pith-link/pith/server/internal/keygen"
)

// Skip is a move of a region's counter past numbers that may have become keys.
type Skip struct {
	Region   keygen.Region
	From, To uint64
}

func (s Skip) String() string {
	size := s.Region.Size()
	if s.To+keygen.BlockSize > size {
		return fmt.Sprintf("Region %d can generate no more keys: in so long a time it may have used them all. Aliases still work.", s.Region)
	}
	return fmt.Sprintf("Region %d skips %s keys that may have been generated since, and has %.1f%% of its range left.",
		s.Region, humanize.Comma(int64(s.To-s.From)), 100*float64(size-s.To)/float64(size))
}

// MendCounter makes a store safe to generate keys again after it was put back by other means than Restore, such as
// a snapshot or a copied directory. It mends one region, and belongs before any node there serves.
func MendCounter(ctx context.Context, counters keygen.CounterStore, mark keygen.HighWater, now func() time.Time) (Skip, error) {
	old, next, err := keygen.Mend(ctx, counters, mark, now)
	if err != nil {
		return Skip{}, err
	}
	return Skip{Region: counters.Region(), From: old.Next, To: next.Next}, nil
}
