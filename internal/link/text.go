package link

import (
	"strings"
	"unicode"

	"github.com/pith-link/pith/internal/apierror"
)

const (
	// MaxTextBytes limits a title or a reason.
	MaxTextBytes = 1024
	// MaxOwnerBytes limits an owner's name.
	MaxOwnerBytes = 128
)

// CheckText says why a title or a reason is refused, if it is.
func CheckText(field, text string) error {
	if len(text) > MaxTextBytes {
		return apierror.Invalid(field, "has %d bytes; the limit is %d", len(text), MaxTextBytes)
	}
	return nil
}

// CheckOwner says why a name can't be an owner's, if it can't.
func CheckOwner(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return apierror.Invalid("owner", "is required")
	case len(name) > MaxOwnerBytes:
		return apierror.Invalid("owner", "has %d bytes; the limit is %d", len(name), MaxOwnerBytes)
	case name != strings.TrimSpace(name) || strings.ContainsFunc(name, unicode.IsControl):
		return apierror.Invalid("owner", "must not have a control character, or a space at either end")
	}
	return nil
}
