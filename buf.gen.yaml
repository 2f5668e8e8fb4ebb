# Run by `make generate`, which builds these plugins at the versions in go.mod.
version: v2
inputs:
  - directory: proto
plugins:
  - local: .tools/bin/protoc-gen-go
    out: gen
    opt: paths=source_relative
  - local: .tools/bin/protoc-gen-go-grpc
    out: gen
    opt: paths=source_relative
  - local: .tools/bin/protoc-gen-grpc-gateway
    out: gen
    opt: paths=source_relative
  - local: .tools/bin/protoc-gen-openapiv2
    out: gen/openapi
    strategy: all
    opt:
      - allow_merge=true
      - merge_file_name=pith
      - json_names_for_fields=false
      # This file lists the statuses that are really sent.
      - openapi_configuration=proto/openapi.yaml
      - disable_default_responses=true
      - disable_default_errors=true
