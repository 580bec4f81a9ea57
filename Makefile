PYTHON ?= python3
BIN := .venv/bin
TOOLCHAINS ?= .venv/machines

.PHONY: demo review quick test lint schemas benchmark matrix

demo: .venv/ready
	$(BIN)/mazegrade grade submissions

review: .venv/ready
	$(BIN)/mazegrade grade submissions || test $$? = 3
	$(BIN)/mazegrade review

quick: .venv/ready
	$(BIN)/pytest --numprocesses auto --dist loadfile -m "not sandbox and not slow"

# Tests start the command hundreds of times, so it is compiled even where Python is told to write no bytecode.
test: .venv/ready
	$(BIN)/python -m compileall -q grader reference
	$(BIN)/pytest --numprocesses auto --dist worksteal

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

schemas: .venv/ready
	$(BIN)/python -m grader.course.schema

benchmark: .venv/ready
	$(BIN)/python benchmarks/speed.py

# `check` against `grade`, with the toolchains that students have. MACHINES and STUDENTS narrow it.
matrix: .venv/ready
	PATH="$(abspath $(BIN)):$$PATH" tests/matrix/install $(TOOLCHAINS) $(MACHINES)
	$(BIN)/python tests/matrix/compare.py $(TOOLCHAINS) $(MACHINES) $(if $(STUDENTS),--students $(STUDENTS))

.venv/ready: pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements-dev.txt --editable .
	touch $@
