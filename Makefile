# `make run` simulates a tour; `make run DATA="folder another-folder"` reads your files.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
DATA ?= --demo

.PHONY: run test lint install pins

run: install
	$(BIN)/courtcast run $(DATA)

# The test processes fill the cores, and threads of their libraries would only spin.
test: install
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadscope

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint courtcast dbt_project warehouse

install: $(VENV)/.installed

# The old DuckDB is for a test of 1.x clients, and the links are for mypy.
$(VENV)/.installed: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "courtcast needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --no-deps --requirement requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	$(BIN)/python -m pip install --quiet --no-deps --upgrade --target $(VENV)/duckdb-1 duckdb==1.1.3
	mkdir -p $(VENV)/linked/courtcast
	ln -sf $(abspath expectations flows lineage modeling serving warehouse) $(VENV)/linked/courtcast
	touch $@

# Rewrites the pinned versions from pyproject.toml. Needs uv.
pins:
	uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		--output-file requirements.txt pyproject.toml
