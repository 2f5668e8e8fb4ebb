package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pith-link/pith/node"
)

func TestTheGreetingSuggestsAnAddressToDial(t *testing.T) {
	for listening, want := range map[string]string{
		"127.0.0.1:9090": "",
		"[::]:9090":      "",
		"0.0.0.0:7000":   " --server 127.0.0.1:7000",
		"[::1]:9090":     " --server [::1]:9090",
	} {
		var command serveCommand
		command.Server.AdminKey = "given"
		var greeting strings.Builder
		command.greet(&greeting, &node.Node{GRPC: listening})
		assert.Contains(t, greeting.String(), " --api-key KEY"+want+"\n", listening)
	}
}
