package gateway

import (
	"io"
	"io/fs"
	"net/http"

	"github.com/pith-link/pith/gateway/console"
	"github.com/pith-link/pith/gateway/internal/pages"
	"github.com/pith-link/pith/gen/openapi"
	pithv1 "github.com/pith-link/pith/gen/pith/v1"
)

// newSiteMux serves what is Pith's own, outside the API.
func (g *Gateway) newSiteMux() http.Handler {
	mux := http.NewServeMux()
	for pattern, name := range map[string]string{"/robots.txt": "robots.txt", "/favicon.ico": "favicon.ico", "/-/icon.svg": "icon.svg", "/-/page.css": "page.css"} {
		mux.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) { g.serveFile(w, r, pages.Assets(), name) })
	}
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { g.serveFile(w, r, console.Files(), "index.html") })
	mux.HandleFunc("GET /-/console/{name...}", func(w http.ResponseWriter, r *http.Request) {
		g.serveFile(w, r, console.Files(), r.PathValue("name"))
	})
	mux.HandleFunc("GET /-/openapi.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, openapi.Document)
	})
	report := reportPage{pages: g.pages, moderation: pithv1.NewModerationServiceClient(g.backend.API)}
	mux.HandleFunc("GET /-/report", report.show)
	mux.HandleFunc("POST /-/report", report.send)
	mux.HandleFunc("GET /", func(w http.ResponseWriter, _ *http.Request) { g.pages.NotFound(w) })
	return mux
}

func (g *Gateway) serveFile(w http.ResponseWriter, r *http.Request, files fs.FS, name string) {
	content, err := fs.ReadFile(files, name)
	if err != nil {
		g.pages.NotFound(w)
		return
	}
	pages.ServeFile(w, r, name, content)
}
