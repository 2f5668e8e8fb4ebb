# The long forms of the tests that look for faults at random. `make test` runs their short forms.
FUZZTIME ?= 10s

.PHONY: test-faults test-faults-cluster fuzz

test-faults test-faults-cluster: export PITH_FAULT_ROUNDS ?= 30

test-faults: ## Kill, cut off and power down the embedded store for PITH_FAULT_ROUNDS; PITH_FAULT_SEED repeats a run
	go test -v -p 1 -count=1 -timeout 0 -run 'History|Power' $(TESTFLAGS) ./faults ./server/internal/store/embedded

test-faults-cluster: cluster-tools $(if $(PITH_TEST_CQL),,cluster-up) ## The same for nodes on CQL and NATS
	go test -v -tags cluster -count=1 -timeout 0 -run 'TestSharedStore/history' $(TESTFLAGS) ./faults

fuzz: ## Run every fuzz test for FUZZTIME
	@grep -rHoE --include='*_test.go' --exclude-dir='.?*' '^func Fuzz\w*' . | sort | while IFS=': ' read -r file _ name; do \
		echo "$$name in $${file%/*}"; \
		go test -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 5x "$${file%/*}"; \
	done
