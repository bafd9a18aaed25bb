PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
VENV ?= .venv
BIN := $(VENV)/bin

# The tests start many processes, and without bytecode each would compile all the sources again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint messages pins

run: $(VENV)/run.installed
	exec $(BIN)/python manage.py serve --bind $(HOST):$(PORT)

test: $(VENV)/run.installed $(VENV)/test.installed
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: $(VENV)/run.installed $(VENV)/lint.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run
	@! grep -n '://' requirements/*.txt

messages: $(VENV)/test.installed
	$(BIN)/python scripts/compile_messages.py

# Needs uv. These options keep registry addresses out of the files.
PIN := uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate
pins:
	$(PIN) pyproject.toml -o requirements/run.txt
	$(PIN) --group test -c requirements/run.txt -o requirements/test.txt
	$(PIN) --group lint -c requirements/run.txt -c requirements/test.txt -o requirements/lint.txt

$(BIN)/pip:
	@$(PYTHON) scripts/check_python.py
	$(PYTHON) -m venv $(VENV)

# Most of the installed modules are never imported, so pip need not compile them.
$(VENV)/%.installed: requirements/%.txt | $(BIN)/pip
	@echo "Installing $< into $(VENV)"
	@$(BIN)/pip install --quiet --no-compile --disable-pip-version-check --require-hashes -r $<
	@touch $@
