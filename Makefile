PYTHON ?= python3
VENV ?= .venv
# More than a small machine has cores, since some tests wait.
WORKERS ?= 4
BIN := $(VENV)/bin

.PHONY: run test lint pytest bench soak docs fixtures screenshots

run: $(VENV)/with-demo
	@$(BIN)/python -c 'import sys, bot.cli; sys.exit(bot.cli.run_or_demo())'

# Side by side, since mypy alone would leave a core idle.
test: $(VENV)/with-dev
	@$(MAKE) --no-print-directory --jobs 2 lint pytest

lint: $(VENV)/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Each of the tests' processes would otherwise compile the bot anew.
pytest: export PYTHONDONTWRITEBYTECODE =
pytest: $(VENV)/with-dev
	$(BIN)/pytest -n $(WORKERS) --dist worksteal

bench: $(VENV)/with-dev
	$(BIN)/python -m tools.bench $(ARGS)

soak: $(VENV)/with-dev
	$(BIN)/python -m tools.soak $(ARGS)

docs: $(VENV)/with-dev
	$(BIN)/python -m tools.manual

fixtures: $(VENV)/with-dev
	$(BIN)/python -m tests.write_fixtures

screenshots: $(VENV)/with-screenshots
	$(BIN)/python -m tools.screenshots

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/with-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[$*]'
	@touch $@
