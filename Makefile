# Each target installs whatever it needs: SWI-Prolog, and a virtual environment in $(VENV).

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo install test lint format bench prolog

demo: install
	@$(BIN)/gramend demo

install: prolog $(VENV)/.has-gramend

test: install $(VENV)/.has-test
	$(BIN)/pytest -n auto

lint: install $(VENV)/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python scripts/check_prolog.py

format: $(VENV)/.has-dev
	$(BIN)/ruff format .

bench: install $(VENV)/.has-dev
	$(BIN)/python benchmarks/run.py $(BENCH)

prolog: | $(BIN)/pip
	@$(BIN)/python scripts/install_prolog.py

$(BIN)/pip:
	@$(PYTHON) -m venv $(VENV) || { echo "Gramend needs Python 3.10 or later, with venv (apt install python3-venv)." >&2; exit 1; }

$(VENV)/.has-gramend: pyproject.toml | $(BIN)/pip
	@echo "Installing gramend in $(VENV)"
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.has-%: $(VENV)/.has-gramend
	@echo "Installing the '$*' extra in $(VENV)"
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
