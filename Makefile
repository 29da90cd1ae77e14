# Each target makes the environment that it needs.
# Set PYTHON to choose the interpreter (3.11 to 3.14; at most 3.13 for all but the demo).
PYTHON ?= python3
VENV ?= .venv
DEMO_VENV ?= .venv-demo
BIN = $(VENV)/bin
EXTRAS = torch,paper,spacy,serve,ray,langchain,llama-index,dev
INSTALL = -m pip install --quiet --disable-pip-version-check

.PHONY: demo install test lint format schema pins

demo: $(DEMO_VENV)/.base-installed
	$(DEMO_VENV)/bin/aforesaid resolve examples/rescue.txt

install: $(VENV)/.installed

test: lint
	$(BIN)/pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

format: install
	$(BIN)/ruff check --select I --fix .
	$(BIN)/ruff format .

schema: install
	$(BIN)/python -c 'import json, aforesaid.results as r; print(json.dumps(r.json_schema(), indent=2))' > docs/result.schema.json

# Pins what is installed now. Upgrade packages in the environment, run the tests, then run this.
pins:
	$(BIN)/python .ci/pins.py $(EXTRAS) > constraints.txt.part
	mv constraints.txt.part constraints.txt

# With no pins, as a user installs it: some pinned versions have no wheels for an Intel Mac.
$(DEMO_VENV)/.base-installed: pyproject.toml
	$(PYTHON) -m venv $(DEMO_VENV)
	$(DEMO_VENV)/bin/python $(INSTALL) --editable .
	touch $@

$(VENV)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python $(INSTALL) --constraint constraints.txt --editable '.[$(EXTRAS)]'
	touch $@
