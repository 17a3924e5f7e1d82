PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test check bench

play: .venv/.play
	$(BIN)/petteia $(ARGS)

test: .venv/.test
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

# Also needs Node, for tsc, and a C compiler, for mypyc.
check: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes --package typescript@7 tsc --project jsconfig.json
	$(BIN)/python tools/check_compiled.py
	$(BIN)/python tools/check_install.py

bench: .venv/.play
	$(BIN)/python benchmarks/engines.py
	$(BIN)/python benchmarks/table.py
	$(BIN)/python benchmarks/easy_bots.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Petteia needs Python 3.11 or later; name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.test .venv/.dev: .venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@ .venv/.play
