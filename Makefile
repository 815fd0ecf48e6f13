PYTHON ?= python3
KILLS ?= 100
BIN := .venv/bin
READY := .venv/.ready
# The rules know no database, so only two sets of them are played again on PostgreSQL.
ON_POSTGRES := tests/bot tests/cogs tests/models tests/services tests/wire tests/rules/systems/adept tests/rules/own
# Each commit waits for the disk, so the tests keep their files in memory where it has room for them.
IN_MEMORY := $(shell df -Pk /dev/shm 2>/dev/null | awk '$$4 + 0 > 2000000 { print "TMPDIR=/dev/shm" }')
# Or every worker of every run would compile all the tests again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup demo run test test-long test-postgres test-wire kills fuzz check bench

setup: $(READY)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[dev]"
	$(BIN)/python -m compileall -q bot cogs services models rules migrations
	touch $@

demo: $(READY)
	$(BIN)/spellwright demo $(ARGS)

run: $(READY)
	$(BIN)/spellwright run

# A third worker fills the waits of two cores. A fourth costs more to start than it saves.
test: $(READY)
	$(IN_MEMORY) $(BIN)/pytest -q -n 3 --dist worksteal -m "not slow" $(ARGS)

test-long: $(READY)
	$(IN_MEMORY) $(BIN)/pytest -q -n 3 --dist worksteal -m slow --ignore tests/wire $(ARGS)

# These two start a throwaway PostgreSQL, whose server programs must be installed.
test-postgres: $(READY)
	$(IN_MEMORY) $(BIN)/python -m tests.support.postgres $(BIN)/pytest -q -n 3 --dist worksteal -m "database and not slow" $(ON_POSTGRES) $(ARGS)

test-wire: $(READY)
	$(BIN)/pytest -q -n 3 -m slow tests/wire $(ARGS)
	$(BIN)/python -m tests.support.postgres $(BIN)/pytest -q -n 3 -m "slow and postgres" $(ARGS)

kills: $(READY)
	KILLS=$(KILLS) $(BIN)/pytest -q -s tests/wire/test_kills.py tests/wire/test_kills_in_long_work.py

fuzz: $(READY)
	$(BIN)/python -m tests.support.own.fuzzing $(ARGS)

bench: $(READY)
	$(BIN)/python -m benchmarks $(ARGS)
	$(BIN)/python -m benchmarks.advice

check: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
