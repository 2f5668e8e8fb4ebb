# Run by `make generate-clients`, which installs these plugins at pinned versions.
version: v2
inputs:
  - directory: proto
plugins:
  - local: .tools/clients/protoc-gen-pith
    out: go
    opt: go
    strategy: all

  - protoc_builtin: python
    protoc_path: .tools/clients/protoc
    out: python-wire
  - protoc_builtin: pyi
    protoc_path: .tools/clients/protoc
    out: python-wire
  - local: .tools/clients/protoc-gen-pith
    out: python
    opt: python
    strategy: all

  - protoc_builtin: java
    protoc_path: .tools/clients/protoc
    out: java
  - local: .tools/clients/protoc-gen-grpc-java
    out: java
  - local: .tools/clients/protoc-gen-pith
    out: java
    opt: java
    strategy: all

  - local: .tools/clients/protoc-gen-pith
    out: typescript
    opt: typescript
    strategy: all
