# Apache Cassandra and NATS on loopback, without Docker. Needs Go, Java 17 and Maven.
NATS_SERVER_VERSION := v2.15.3
TOPOLOGY ?= single
SUBNET ?= 127.0.0

CLUSTER := go run ./internal/testcluster/cmd/cluster --subnet $(SUBNET)
NATS_STAMP := $(TOOLS)/stamps/nats-server-$(NATS_SERVER_VERSION)
CASSANDRA_STAMP := $(TOOLS)/stamps/cassandra

CLUSTER_PACKAGES = $(sort $(dir $(shell grep -rl --include='*_test.go' --exclude-dir='.?*' '^//go:build cluster' .)))

.PHONY: cluster-up cluster-down cluster-tools test-cluster

cluster-up: cluster-tools ## Start CQL on 127.0.0.1:9042 and NATS on :4222; TOPOLOGY=single|three|regions
	@$(CLUSTER) up --topology $(TOPOLOGY)

cluster-down: ## Stop them; their data and logs stay in .tools/cluster
	@$(CLUSTER) down

# One package at a time: several start servers of their own, and check how soon things happen.
test-cluster: cluster-tools $(if $(PITH_TEST_CQL),,cluster-up) ## Run the tests on Cassandra and NATS; PITH_TEST_CQL=host:9042 names a ScyllaDB
	go test -tags cluster -p 1 -count=1 -timeout 30m $(TESTFLAGS) $(CLUSTER_PACKAGES)

cluster-tools: $(NATS_STAMP) $(CASSANDRA_STAMP) ## Fetch Cassandra and nats-server

$(NATS_STAMP):
	GOBIN=$(TOOLS)/bin go install github.com/nats-io/nats-server/v2@$(NATS_SERVER_VERSION)
	mkdir -p $(@D) && touch $@

$(CASSANDRA_STAMP): internal/testcluster/pom.xml
	rm -rf $(TOOLS)/cassandra
	mvn --batch-mode --quiet --file $< org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies \
		-DincludeScope=runtime -Dmdep.stripVersion -DoutputDirectory=$(TOOLS)/cassandra
	mkdir -p $(@D) && touch $@
