# Run by `make generate-clients`. TypeScript has no package of Google's messages, so the few in use are generated too.
version: v2
inputs:
  - directory: .
    types: [pith.v1, google.rpc.ErrorInfo, google.rpc.RetryInfo]
    exclude_types: [google.api.http]
plugins:
  - local: clients/typescript/node_modules/.bin/protoc-gen-ts_proto
    out: typescript
    strategy: all
    opt:
      - annotateFilesWithVersion=false
      - enumsAsLiterals=true
      - env=browser
      - exportCommonSymbols=false
      - importSuffix=.js
      - outputServices=false
      - stringEnums=true
      - useExactTypes=false
