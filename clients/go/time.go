package pith

import (
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"
)

// Time reads a timestamp field. An absent one, such as the expiry of a link that never ends, is the zero time, where
// AsTime would say 1970.
func Time(field *timestamppb.Timestamp) time.Time {
	if field == nil {
		return time.Time{}
	}
	return field.AsTime()
}

// Timestamp fills a timestamp field. The zero time leaves it absent.
func Timestamp(t time.Time) *timestamppb.Timestamp {
	if t.IsZero() {
		return nil
	}
	return timestamppb.New(t)
}
