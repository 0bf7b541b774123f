PYTHON ?= python3
BIN := .venv/bin
# The release that the tests are run on. Give TORCH to choose another.
TORCH ?= torch==2.13.0

.PHONY: demo install test bench

demo: .venv/.translate
	@$(BIN)/python examples/demo.py examples/rain.ja

install: .venv/.develop

test: .venv/.develop
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q

bench: .venv/.develop
	$(BIN)/pip install -q systran-align
	$(BIN)/python -m benchmarks.speed $(OPTIONS)

.venv/.translate: pyproject.toml
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	@touch $@

.venv/.develop: .venv/.translate
	$(BIN)/pip install -q "$(TORCH)"
	$(BIN)/pip install -q -e ".[train,serve,dev]"
	$(BIN)/pip install -q --no-deps "$$($(BIN)/python -c 'from bunsu.training import SOCKEYE; print(SOCKEYE)')"
	@touch $@

include train/mxnet.mk
