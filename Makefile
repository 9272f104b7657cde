# Every target sets up what it needs. `make lab` needs only Python; the rest need Node as well.

PYTHON ?= python3
BIN := .venv/bin
# The tests start hundreds of Pythons, and each would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: lab test test-colab test-browsers lint format bundle reference notebooks bench browser

lab: .venv/.lab  ## Open the notebooks in JupyterLab. Pass flags with ARGS="--port=9000".
	$(BIN)/slotwidget lab $(ARGS)

# A notebook's cells share a kernel, so each file stays with one worker.
test: browser .pyodide/.assembled  ## Run every check and every test.
	$(MAKE) --jobs=2 lint test-colab
	$(BIN)/pytest --nbval --numprocesses=2 --dist=loadscope --no-loadscope-reorder tests notebooks

test-colab: .venv-colab/.installed  ## Test the widgets on the packages that Google Colab ships.
	.venv-colab/bin/python -m pytest -p tests.colab.kernel tests/widgets tests/screens \
		-W ignore::DeprecationWarning

test-browsers: .venv/.dev .pyodide/.assembled  ## Test in Firefox and WebKit. Not part of `make test`.
	$(BIN)/python -m tests.other_browsers.drivers
	$(BIN)/pytest tests/other_browsers

lint: .venv/.dev js/node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	cd js && npm run --silent check

format: .venv/.dev js/node_modules/.installed
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format .
	cd js && npm run --silent format

bundle: .venv/.dev js/node_modules/.installed  ## Rebuild the protocol's types and the front end.
	cd js && npm run --silent build

reference: .venv/.dev  ## Write docs/api.md from the docstrings.
	$(BIN)/python docs/reference.py

notebooks: .venv/.dev  ## Run the notebooks again and store their outputs.
	$(BIN)/python notebooks/refresh.py

bench: browser .pyodide/.assembled
	$(BIN)/python -m benchmarks

browser: .venv/.dev js/node_modules/.installed
	$(BIN)/python -m tests.browser.chromium

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "slotwidget needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.lab .venv/.dev: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@

.venv-colab/.installed: pyproject.toml tests/colab/requirements.txt | $(BIN)/python
	$(BIN)/python -m venv --clear --without-pip .venv-colab
	$(BIN)/python -m pip --python .venv-colab install --quiet --no-compile \
		--requirement tests/colab/requirements.txt --editable .
	touch $@

.pyodide/.assembled: tests/pyodide/distribution.py js/node_modules/.installed | .venv/.dev
	$(BIN)/python -m tests.pyodide.distribution
	touch $@

js/node_modules/.installed: js/package-lock.json
	cd js && npm ci
	touch $@
