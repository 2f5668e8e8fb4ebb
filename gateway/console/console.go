// Package console holds the web console: static files that call the REST API from the browser.
package console

import (
	"embed"
	"io/fs"
)

//go:embed static
var embedded embed.FS

// Files returns the console's files. The gateway serves index.html at /
// and each of the others at /-/console/PATH.
func Files() fs.FS {
	files, err := fs.Sub(embedded, "static")
	if err != nil {
		panic(err) // fs.Sub refuses only a malformed path.
	}
	return files
}
