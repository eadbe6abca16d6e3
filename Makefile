# `make test` runs every check, and fetches the Go and npm tools that they need.

GOLANGCI_VERSION := 2.12.2
GOLANGCI := .tools/golangci-lint-$(GOLANGCI_VERSION)/bin/golangci-lint
NPM_TOOLS := node_modules/.package-lock.json
SIMULATIONS := ./internal/scenarios $(patsubst %/,./%,$(sort $(dir $(wildcard arcade/*/*_test.go)))) ./bench ./geom ./steer
OTHER_PACKAGES := $$(go list ./... | grep -vxF "$$(go list $(SIMULATIONS))")
PROJECTS := ./arcade ./examples/squares ./examples/tutorial ./bench/browser/swarm

# Every step has a release build's flags, so that Go's cache serves all with one copy of each package.
# None needs the tables for a debugger.
export CGO_ENABLED := 0
export GOFLAGS += -trimpath -gcflags=all=-dwarf=false
# From an empty cache, half of the time goes to compiling, and a fifth of that to the compiler's garbage.
export GOGC := 400
export GOMEMLIMIT := 4GiB
# The linter caches findings with their full paths, so its rules by path would miss those of another clone.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/lint-cache
# A test binary needs its full paths, by which `tickwire new` finds this clone. The linter runs vet.
GO_TEST := go test -p 4 -count=1 -vet=off -trimpath=false -exec "env CGO_ENABLED=0"

HAVE_NODE := $(shell command -v node >/dev/null && command -v npm)
HAVE_CC := $(shell command -v $(firstword $(shell go env CC)))
HAVE_POSTGRES := $(shell command -v initdb)$(wildcard /usr/lib/postgresql/*/bin/initdb)

# $(call skip,WHAT,REMEDY) reports a check that cannot run here, and fails under CI.
skip = { echo "SKIPPED $(1): $(2)" >&2; test "$$CI" != true; }
GET_NODE := install Node.js 20 or later with npm (https://nodejs.org)
GET_CHROMIUM := install Chromium or Chrome (Debian: apt-get install chromium) or set TICKWIRE_CHROMIUM to its path
GET_POSTGRES := install PostgreSQL (Debian: apt-get install postgresql) or put its initdb on the PATH
GET_CC := install a C compiler (Debian: apt-get install gcc; macOS: xcode-select --install)

.PHONY: test lint-go lint-web typecheck test-go test-simulations test-browser compile format
.NOTPARALLEL:

# The Go linter and the simulations take only the time that the rest leave, many of which wait on a real clock.
test: lint-web
	nice -n 19 $(MAKE) lint-go test-simulations & background=$$!; \
	$(MAKE) typecheck test-go test-browser; tests=$$?; \
	wait $$background && exit $$tests

# With --build-tags in place of GOFLAGS, the second run would analyse every library again.
lint-go: $(GOLANGCI)
	$(GOLANGCI) run ./...
	GOFLAGS="$(GOFLAGS) -tags=tickwire_dev" $(GOLANGCI) run --tests=false ./launch ./server
	GOOS=wasip1 GOARCH=wasm $(GOLANGCI) run --tests=false --build-tags tickwire_dev ./launch/browser/... ./internal/bridge/... ./internal/replica

# Uncached, because Go cannot see which files the tests of cmd/tickwire compile.
test-go:
ifeq ($(HAVE_POSTGRES),)
	@$(call skip,the tests on PostgreSQL,$(GET_POSTGRES))
endif
ifdef HAVE_CC
	CGO_ENABLED=1 $(GO_TEST) -race $(OTHER_PACKAGES)
else
	@$(call skip,the race detector,$(GET_CC))
	$(GO_TEST) $(OTHER_PACKAGES)
endif

# These start no goroutine, and the race detector would make their simulated hours take minutes.
test-simulations:
	go test -count=1 -vet=off -timeout 30m $(SIMULATIONS)

ifdef HAVE_NODE
lint-web: $(NPM_TOOLS)
	node_modules/.bin/biome ci --error-on-warnings

typecheck: $(NPM_TOOLS)
	node_modules/.bin/tsc -p .
	for project in $(PROJECTS); do \
		go run ./cmd/tickwire types $$project && node_modules/.bin/tsc -p $$project || exit; \
	done

test-browser: $(NPM_TOOLS)
	@if node -e 'import("./e2e/chromium.js").then((m) => process.exit(m.findChromium() ? 0 : 1))'; \
	then node_modules/.bin/playwright test; \
	else $(call skip,the browser tests,$(GET_CHROMIUM)); fi
else
lint-web typecheck test-browser:
	@$(call skip,$@,$(GET_NODE))
endif

compile:
	go build ./cmd/tickwire ./launch

format: $(GOLANGCI) $(NPM_TOOLS)
	$(GOLANGCI) fmt ./...
	node_modules/.bin/biome check --write

# Fetching it ready-built takes seconds, and compiling it takes minutes.
$(GOLANGCI):
	command -v micromamba >/dev/null && micromamba create -qy -p "$(CURDIR)/$(dir $(@D))" -c conda-forge golangci-lint=$(GOLANGCI_VERSION) || \
		GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_VERSION)

$(NPM_TOOLS): package.json package-lock.json
	npm ci --no-audit --no-fund
