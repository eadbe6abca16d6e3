# `make test` runs every check, and fetches the Go and npm tools that they need.

GOLANGCI_VERSION := 2.12.2
GOLANGCI := .tools/golangci-lint-$(GOLANGCI_VERSION)/bin/golangci-lint
NPM_TOOLS := node_modules/.package-lock.json
SIMULATIONS := ./internal/scenarios $(patsubst %/,./%,$(sort $(dir $(wildcard arcade/*/*_test.go)))) ./bench ./geom ./steer
PROJECTS := ./arcade ./examples/squares ./examples/tutorial ./bench/browser/swarm

# These are the flags of a release build, so that Go's cache serves every step with one copy of each package.
export CGO_ENABLED := 0
export GOFLAGS += -trimpath
# A test binary needs its full paths, by which `tickwire new` finds this clone.
GO_TEST := go test -p 4 -count=1 -trimpath=false -exec "env CGO_ENABLED=0"

HAVE_NODE := $(shell command -v node >/dev/null && command -v npm)
HAVE_CC := $(shell command -v $(firstword $(shell go env CC)))
HAVE_POSTGRES := $(shell command -v initdb)$(wildcard /usr/lib/postgresql/*/bin/initdb)

# $(call skip,WHAT,REMEDY) reports a check that cannot run here, and fails under CI.
skip = { echo "SKIPPED $(1): $(2)" >&2; test "$$CI" != true; }
GET_NODE := install Node.js 20 or later with npm (https://nodejs.org)
GET_CHROMIUM := install Chromium or Chrome (Debian: apt-get install chromium) or set TICKWIRE_CHROMIUM to its path
GET_POSTGRES := install PostgreSQL (Debian: apt-get install postgresql) or put its initdb on the PATH
GET_CC := install a C compiler (Debian: apt-get install gcc; macOS: xcode-select --install)

.PHONY: test lint-go lint-web typecheck test-go test-browser format
.NOTPARALLEL:

# The Go linter takes only the time that the tests leave, since many of those wait on a real clock.
test: lint-web
	nice -n 19 $(MAKE) lint-go & linter=$$!; \
	$(MAKE) typecheck test-go test-browser; tests=$$?; \
	wait $$linter && exit $$tests

lint-go: $(GOLANGCI)
	$(GOLANGCI) run ./...
	$(GOLANGCI) run --tests=false --build-tags tickwire_dev ./launch ./server
	GOOS=wasip1 GOARCH=wasm $(GOLANGCI) run --tests=false --build-tags tickwire_dev ./launch/browser/... ./internal/bridge/... ./internal/replica

# Uncached, because Go cannot see which files the tests of cmd/tickwire compile. The simulations start no
# goroutine, and the race detector would make their simulated hours take minutes.
test-go:
ifeq ($(HAVE_POSTGRES),)
	@$(call skip,the tests on PostgreSQL,$(GET_POSTGRES))
endif
ifdef HAVE_CC
	CGO_ENABLED=1 $(GO_TEST) -race $$(go list ./... | grep -vxF "$$(go list $(SIMULATIONS))")
	go test -count=1 $(SIMULATIONS)
else
	@$(call skip,the race detector,$(GET_CC))
	$(GO_TEST) ./...
endif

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

format: $(GOLANGCI) $(NPM_TOOLS)
	$(GOLANGCI) fmt ./...
	node_modules/.bin/biome check --write

# Fetching it ready-built takes seconds, and compiling it takes minutes.
$(GOLANGCI):
	command -v micromamba >/dev/null && micromamba create -qy -p "$(CURDIR)/$(dir $(@D))" -c conda-forge golangci-lint=$(GOLANGCI_VERSION) || \
		GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_VERSION)

$(NPM_TOOLS): package.json package-lock.json
	npm ci --no-audit --no-fund
