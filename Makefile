PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint wheel nginx bench

run: .venv/.app
	$(BIN)/streamlit run app.py $(FLAGS)

test: .venv/.dev
	$(BIN)/python -m devtools.browser
	$(BIN)/python -m pytest -n 2 --dist worksteal $(FLAGS)

lint: .venv/.dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

wheel: .venv/.dev
	$(BIN)/python -m devtools.browser
	$(BIN)/python -m devtools.try_wheel

nginx: .venv/.dev
	$(BIN)/python -m devtools.browser
	$(BIN)/python -m devtools.try_nginx

bench: .venv/.dev
	$(BIN)/python -m devtools.browser
	$(BIN)/python -m benchmarks $(FLAGS)

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Chalkfit needs Python 3.11 or later: make PYTHON=python3.12 ...")'
	$(PYTHON) -m venv .venv

.venv/.app: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install -e .
	touch $@

.venv/.dev: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install -e . -r requirements-dev.txt
	touch $@ .venv/.app

node_modules/.installed: package-lock.json
	npm ci
	touch $@
