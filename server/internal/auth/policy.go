package auth

import (
	"strings"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
)

// IsPublic tells whether a method needs no caller. Probes have no API key, and the schema is no secret.
func IsPublic(method string) bool {
	return strings.HasPrefix(method, "/grpc.health.") || strings.HasPrefix(method, "/grpc.reflection.")
}

// may tells whether a caller's role allows a method. A method that is not named here is for admins only.
func (c Caller) may(method string) bool {
	writer := c.Role == pithv1.Role_ROLE_WRITER
	switch method {
	case pithv1.ApiKeyService_GetCaller_FullMethodName:
		return true
	case pithv1.LinkService_Resolve_FullMethodName, pithv1.ModerationService_ReportLink_FullMethodName:
		return !c.IsAnonymous()
	case pithv1.LinkService_Shorten_FullMethodName:
		return c.IsAdmin() || writer || c.IsAnonymous()
	case pithv1.LinkService_BatchShorten_FullMethodName, pithv1.LinkService_ImportLinks_FullMethodName,
		pithv1.LinkService_Disable_FullMethodName:
		return c.IsAdmin() || writer
	case pithv1.LinkService_GetLink_FullMethodName, pithv1.LinkService_ListLinks_FullMethodName,
		pithv1.LinkService_Stats_FullMethodName, pithv1.LinkService_ListClicks_FullMethodName,
		pithv1.LinkService_GetQrCode_FullMethodName:
		return c.IsAdmin() || writer || c.Role == pithv1.Role_ROLE_READER
	case pithv1.EdgeService_Follow_FullMethodName, pithv1.EdgeService_Watch_FullMethodName,
		pithv1.EdgeService_ShipClicks_FullMethodName:
		return c.IsAdmin() || c.Role == pithv1.Role_ROLE_EDGE
	default:
		return c.IsAdmin()
	}
}
