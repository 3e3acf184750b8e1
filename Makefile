# Needs only Python 3.11+ and make. Everything else, Node included, is installed into .venv.

PYTHON ?= python3
BIN := .venv/bin
PAGE := backend/deskhand/static/chat.html
PYTHON_READY := .venv/.installed
NODE_READY := node_modules/.installed
# Folders are listed too, so that deleting a file also rebuilds the page.
PAGE_SOURCES := $(shell find web) $(wildcard vite.config.* tsconfig*.json)
PIN := $(BIN)/uv pip compile --universal --python-version 3.11 --quiet \
	--custom-compile-command "make requirements"
# A missed target fails the command, but only once all the figures are out.
measure = cd backend; failed=0; \
	for name in $(1); do ../$(BIN)/python -m benchmarks.$$name || failed=1; done; exit $$failed
# The tests that exercise most SQL, besides those that take the `database` fixture.
STORAGE_TESTS := console/test_inbox.py console/test_requests.py gaps handoff/test_staff.py \
	api/test_ratings.py a2a_server/test_tasks.py sites/test_refetching.py

export PATH := $(CURDIR)/$(BIN):$(PATH)

.DELETE_ON_ERROR:
.PHONY: help setup run test test-python test-web test-e2e lint bench bench-wide \
	check-install requirements

help: ## List these commands
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1|/p' Makefile | awk -F'|' '{printf "make %-14s %s\n", $$1, $$2}'

setup: $(PYTHON_READY) $(PAGE) ## Install everything and build the page

run: setup ## Serve the demo; ARGS="my-shop --port 9000" is passed to deskhand serve
	$(BIN)/deskhand serve $(ARGS)

test: test-python test-web test-e2e ## Run all three suites

test-python: setup ## Run pytest, and then the storage tests again on PostgreSQL if it is installed
	$(BIN)/pytest
	$(BIN)/pytest --postgres --twice $(addprefix backend/tests/,$(STORAGE_TESTS))

test-web: $(NODE_READY) ## Run Vitest
	$(BIN)/npm test

test-e2e: setup ## Run Playwright, installing Chromium if there is none
	sh scripts/ensure_chromium.sh
	$(BIN)/npm run e2e

lint: $(PYTHON_READY) $(NODE_READY) ## Check style, layers and types
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/npm run lint
	$(BIN)/npm run typecheck

bench: setup ## Measure Deskhand against its peers and targets; ARGS goes to peer_run
	$(call measure,"peer_run $(ARGS)" followers history)

bench-wide: setup ## Time every feature at two sizes, on both databases
	$(call measure,served commands)
	$(BIN)/npx jiti e2e/benchmarks/opening.ts

check-install: $(PYTHON_READY) ## Install from a wheel and from git, and chat with each
	$(BIN)/python scripts/check_install.py

requirements: | $(BIN)/uv ## Pin pyproject.toml's dependencies; ARGS=--upgrade moves the pins
	$(PIN) pyproject.toml --group dev --output-file requirements.txt $(ARGS)
	for peer in backend/benchmarks/peers/requirements/*.in; do \
		$(PIN) $$peer --no-annotate --output-file $${peer%.in}.txt $(ARGS) || exit; done

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Deskhand needs Python 3.11 or newer. Name one: make PYTHON=python3.12 ..." >&2; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.txt uv

$(PYTHON_READY): pyproject.toml requirements.txt scripts/link_node.py | $(BIN)/uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python \
		--requirements requirements.txt --editable .
	$(BIN)/python scripts/link_node.py
	@touch $@

$(NODE_READY): package.json package-lock.json | $(PYTHON_READY)
	$(BIN)/npm ci --include=dev --ignore-scripts --no-audit --no-fund
	@touch $@

$(PAGE): $(NODE_READY) $(PAGE_SOURCES) | $(PYTHON_READY)
	$(BIN)/npm run build
	@touch -c $@
