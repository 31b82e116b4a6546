PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/python -m pytest -n 2 --dist worksteal
SEED ?= 1
MINUTES ?= 60
LOW := .venv/lowest
TEST_TOOLS := pytest pytest-xdist hypothesis statsmodels openpyxl playwright
CORE := tests/algorithms tests/data tests/settings tests/courses tests/export/test_experiment.py \
	tests/export/test_tables.py tests/topics/test_one_fit.py tests/player/test_player.py tests/ui/test_keeping.py
QUICK := tests/algorithms --ignore=tests/algorithms/checking tests/data tests/drawing tests/controls \
	tests/i18n tests/test_docs.py tests/topics/test_one_fit.py tests/topics/test_words.py

# The tests start many servers, and each would compile all the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run quick test slow lint browsers lowest wheel nginx fuzz walk walk-firefox bench

run: .venv/.app
	$(BIN)/streamlit run app.py $(FLAGS)

quick: .venv/.dev
	$(PYTEST) $(QUICK) $(FLAGS)

test: .venv/.dev
	$(BIN)/python -m devtools.browser
	$(PYTEST) -m "not slow" $(FLAGS)

slow: .venv/.dev
	$(BIN)/python -m devtools.browser
	$(PYTEST) -m slow $(FLAGS)

lint: .venv/.dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

# Needs Firefox, geckodriver, WebKitGTK's driver and Xvfb: see .ci/run.
browsers: .venv/.dev
	$(BIN)/python -m pytest tests/browsers/journeys.py $(FLAGS)

# Every library at the lowest version that requirements.txt allows.
lowest:
	$(PYTHON) -m venv $(LOW)
	sed 's/>=/==/' requirements.txt > $(LOW)/floors.txt
	$(LOW)/bin/python -m pip install -q -c $(LOW)/floors.txt -e . $(TEST_TOOLS)
	$(LOW)/bin/python -m devtools.browser
	$(LOW)/bin/python -m pytest -n 2 --dist worksteal $(CORE) $(FLAGS)

# The long runs. Another SEED tries other inputs.
fuzz: .venv/.dev
	CHALKFIT_SEED=$(SEED) CHALKFIT_FUZZ=3000 CHALKFIT_WALKS=12 $(PYTEST) \
		tests/fuzzing tests/topics/test_walks.py $(FLAGS)

walk: .venv/.dev
	CHALKFIT_SEED=$(SEED) CHALKFIT_MINUTES=$(MINUTES) $(BIN)/python -m pytest tests/walker $(FLAGS)

# Later versions of Playwright send a command that Debian's Firefox does not know.
walk-firefox: .venv/.dev
	$(BIN)/python -m pip install -q --target .venv/firefox 'playwright<1.65'
	PYTHONPATH=.venv/firefox CHALKFIT_FIREFOX=1 $(MAKE) walk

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
