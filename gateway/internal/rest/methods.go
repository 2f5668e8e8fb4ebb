package rest

import (
	"net/http"
	"strings"

	pithv1 "github.com/pith-link/pith/gen/pith/v1"
	"github.com/pith-link/pith/internal/apierror"
)

// methodOfVerb is the method of a path that ends in one of the schema's verbs, and empty for any other.
func methodOfVerb(path string) string {
	switch _, verb, _ := strings.Cut(path, ":"); verb {
	case "resolve":
		return http.MethodGet
	case "batch", "import", "moderate", "report", "block", "setTrust":
		return http.MethodPost
	default:
		return ""
	}
}

// allowedMethods are those of a path that has a route.
func allowedMethods(path string) string {
	resource, id, _ := strings.Cut(strings.TrimPrefix(path, "/v1/"), "/")
	switch {
	case methodOfVerb(path) != "":
		return methodOfVerb(path)
	case id == "" && (resource == "urls" || resource == "apiKeys"):
		return "GET, POST"
	case resource == "urls" && !strings.Contains(id, "/"):
		return "GET, DELETE"
	case resource == "apiKeys":
		return "DELETE"
	default:
		return "GET"
	}
}

func refuseMethod(w http.ResponseWriter, r *http.Request) {
	allowed := allowedMethods(r.URL.Path)
	w.Header().Set("Allow", allowed)
	WriteError(w, apierror.New(pithv1.ErrorReason_METHOD_NOT_ALLOWED, "this path takes %s, not %.16s", allowed, r.Method))
}
