// Not a Go module: this file keeps `go test ./...` out of node_modules, where some packages ship Go source.
module typescript
