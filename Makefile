# `make run` and `make test` need only Go. Everything else is in mk/; `make help` lists it.
SHELL := bash
.SHELLFLAGS := -eu -o pipefail -c
.DEFAULT_GOAL := help
TOOLS := $(CURDIR)/.tools

.PHONY: help build run test

help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | sort | expand -t 22

build: ## Build bin/pith
	go build -o bin/pith ./cmd/pith

run: build ## Start Pith on the embedded store; ARGS adds flags
	bin/pith serve $(ARGS)

test: ## Run the tests that need only Go; TESTFLAGS adds flags, such as -race
	go test $(TESTFLAGS) ./...

include $(wildcard mk/*.mk)
