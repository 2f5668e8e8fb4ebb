package gateway

import (
	"net/netip"

	"github.com/valyala/fasthttp"
	"google.golang.org/grpc/metadata"

	"github.com/pith-link/pith/gateway/internal/clientaddr"
	"github.com/pith-link/pith/internal/rpc"
)

// client is who made a request.
type client struct {
	addr    netip.Addr
	proxied bool // the request came through a trusted proxy, whose headers may be believed
}

func (g *Gateway) clientOf(ctx *fasthttp.RequestCtx) client {
	peer := ctx.Conn().(*conn).peer
	proxies, forwardedFor := clientaddr.Proxies(g.cfg.TrustedProxies), ctx.Request.Header.PeekAll(fasthttp.HeaderXForwardedFor)
	if proxies.Trusts(peer) {
		return client{proxies.Client(peer, forwardedFor), true}
	}
	if len(forwardedFor) > 0 {
		g.proxyWarning.Do(func() {
			g.log.Warn("a request has X-Forwarded-For, but did not come from --trusted-proxies; " +
				"if a proxy is in front, all visitors share its address, its country and its rate limits")
		})
	}
	return client{addr: peer}
}

// relayed is the metadata of a call made for a client. The server limits some calls by address, and believes the
// address because the gateway's own key comes with it.
func (g *Gateway) relayed(c client) metadata.MD {
	return metadata.MD{rpc.GatewayKey: {g.backend.APIKey}, rpc.ClientAddress: {c.addr.WithZone("").String()}}
}

// ownCredentials is relayed for a visitor, who has no API key and borrows the gateway's.
func (g *Gateway) ownCredentials(c client) metadata.MD {
	md := g.relayed(c)
	md.Set(rpc.Authorization, "Bearer "+g.backend.APIKey)
	return md
}
