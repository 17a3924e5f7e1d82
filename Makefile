PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal
# After `make fast`, each target first recompiles if the source has changed.
FAST := $(wildcard .venv/.fast)

.PHONY: play site quick test test-long check bench fast plain

play: .venv/.play $(FAST)
	$(BIN)/petteia $(ARGS)

site: .venv/.play
	$(BIN)/petteia site build/site

quick: .venv/.test $(FAST)
	$(PYTEST) -m "not (slow or browser or long)" $(ARGS)

test: .venv/.test $(FAST)
	$(PYTEST) -m "not long" $(ARGS)

test-long: .venv/.dev $(FAST)
	$(PYTEST) -m long $(ARGS)

# Also needs Node, for tsc, and a C compiler, for mypyc.
check: .venv/.dev plain
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npx --yes --package typescript@7 tsc --project jsconfig.json
	npx --yes prettier@3 --print-width 120 --check "src/**/*.js"
	npm --prefix tools/browser_support run --silent check
	$(BIN)/python tools/check_compiled.py
	$(BIN)/python tools/check_example.py
	$(BIN)/python tools/check_install.py

bench: .venv/.bench
	$(BIN)/python benchmarks/peers.py

fast: .venv/.fast
	$(BIN)/petteia --version

plain: .venv/.play
	@if [ -e .venv/.fast ]; then $(PIP) --editable . && rm .venv/.fast; fi

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Petteia needs Python 3.11 or later; name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/pip
	$(PIP) --editable .
	@touch $@

.venv/.test .venv/.dev .venv/.bench: .venv/.%: pyproject.toml | $(BIN)/pip
	$(PIP) --editable '.[$*]'
	@touch $@ .venv/.play

.venv/.fast: .venv/.play $(shell find src -type f -not -name '*.pyc')
	@echo "Compiling with mypyc, which takes a few minutes..."
	PETTEIA_COMPILE=1 $(PIP) --force-reinstall --no-deps .
	@touch $@
