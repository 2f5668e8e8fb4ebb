package create

import (
	"google.golang.org/protobuf/types/known/timestamppb"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/internal/apierror"
)

// checkExpiry refuses what is no instant, and the first of all instants, which would be stored as "never".
func checkExpiry(expiry *timestamppb.Timestamp) error {
	if expiry != nil && (!expiry.IsValid() || expiry.AsTime().Year() < 1970) {
		return errExpiry("must be an instant from 1970 to 9999; leave it out for a link that never ends")
	}
	return nil
}

func errExpiry(complaint string) error {
	return apierror.InField(pithv1.ErrorReason_INVALID_EXPIRY, "expires_at", "%s", complaint)
}
