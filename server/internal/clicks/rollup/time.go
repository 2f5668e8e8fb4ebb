package rollup

import "time"

const (
	quarterMillis  = int64(15 * time.Minute / time.Millisecond)
	quartersPerDay = 96
)

// Quarter counts quarter-hours since 1970. Every time zone in use begins its hours and days on one.
type Quarter int32

// QuarterOf is the quarter-hour that holds an instant, given in milliseconds since 1970.
func QuarterOf(unixMilli int64) Quarter { return Quarter(unixMilli / quarterMillis) }

// Start is the quarter-hour's first instant, in UTC.
func (q Quarter) Start() time.Time { return time.UnixMilli(int64(q) * quarterMillis).UTC() }

// Day is the UTC day that holds the quarter-hour.
func (q Quarter) Day() Day { return Day(q / quartersPerDay) }

// Day counts UTC days since 1970.
type Day int32

// DayOf is the UTC day that holds an instant.
func DayOf(t time.Time) Day { return QuarterOf(t.UnixMilli()).Day() }

// FirstQuarter is the day's first quarter-hour.
func (d Day) FirstQuarter() Quarter { return Quarter(d * quartersPerDay) }

// Start is the day's first instant.
func (d Day) Start() time.Time { return d.FirstQuarter().Start() }

func (d Day) String() string { return d.Start().Format(time.DateOnly) }
