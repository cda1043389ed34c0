# Every target first installs what it needs into .venv, and no more.

ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
# What pip installs remembers the folder's old path. With this, and with programs run
# through python, everything still works after the folder is moved or renamed.
export PYTHONPATH := $(CURDIR)
RUN := $(BIN)/python -m
JUPYTER_BOOK := $(BIN)/python -c "from jupyter_book.cli.main import main; main()"
INSTALL_GROUP := $(RUN) uv pip install --quiet --python .venv --constraint requirements.lock --group
PYODIDE_FILES := pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json

.PHONY: book slides quiz homework marks read test lab edit pdf refresh lint lint-js test-claims test-site test-wheel test-model test-release lock bench

# Without npm the site is still built, with no editors or slides in it.
book: .venv/has-book $(if $(shell npm --version 2>/dev/null),_build/python/editor.js)
	$(JUPYTER_BOOK) build . --warningiserror --nitpick --keep-going

read: book
	$(RUN) tools.serve

slides: node_modules book
	@echo "Open _build/html/slides/lecture.html, or a chapter's deck beside it."

quiz: .venv/has-teach
	@$(RUN) tools.quiz $(CHAPTERS)

homework: .venv/has-teach
	@$(RUN) tools.homework set $(PART) "$(or $(ROSTER),roster.csv)" $(OPTIONS)

marks: .venv/has-teach
	@$(RUN) tools.homework mark $(PART) "$(or $(FROM),submitted)" $(OPTIONS)

test: .venv/has-test
	$(RUN) pytest $(OPTIONS)

lab: .venv/has-lab
	$(RUN) tools.copy_chapters
	$(RUN) jupyterlab work/start-here.ipynb $(OPTIONS)

pdf: .venv/has-book
	$(JUPYTER_BOOK) build . --warningiserror --builder pdflatex

edit: .venv/has-dev
	$(RUN) jupyterlab book

refresh: .venv/has-dev
	$(RUN) ruff format $(or $(CHAPTERS),book)
	$(RUN) tools.refresh $(CHAPTERS)

lint: .venv/has-dev
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy

lint-js: node_modules
	npx eslint
	npx prettier --check --print-width 100 knnlab/explore/static book/_static tools/site

test-claims: .venv/has-test
	$(RUN) pytest tests/claims --dist=load $(OPTIONS)

test-site: book .venv/has-dev node_modules
	$(INSTALL_GROUP) browser
	$(RUN) pytest tests/browser --dist=load

test-wheel: book .venv/has-dev
	$(RUN) tools.try_wheel

test-model: .venv/has-test .venv/has-embed
	$(RUN) pytest tests/embedding --numprocesses=0

test-release: .venv/has-test
	$(RUN) tools.try_release

node_modules: package-lock.json
	npm ci --silent

_build/python/editor.js: node_modules tools/site/editor.js tools/site/numpy.txt | .venv/has-book
	rm -rf $(@D)
	$(RUN) pip download --quiet --dest $(@D) --no-deps --only-binary=:all: \
		--platform pyemscripten_2026_0_wasm32 --python-version 3.14 -r tools/site/numpy.txt
	cp $(addprefix node_modules/pyodide/,$(PYODIDE_FILES)) $(@D)
	npx esbuild tools/site/editor.js --bundle --minify --format=esm --log-level=warning --outfile=$@

bench: .venv/has-dev
	$(INSTALL_GROUP) peers --group browser
	$(RUN) benchmarks $(ONLY)

# "fewest" picks one version for every Python, so the stored outputs hold on all.
lock: .venv/has-dev
	$(RUN) uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--fork-strategy fewest --no-annotate --custom-compile-command "make lock" \
		--quiet --output-file requirements.lock $(OPTIONS)

$(BIN):
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('This needs Python 3.11 or later. Name one: make PYTHON=python3.12')"
	$(PYTHON) -m venv .venv

# The name after has- is one of the extras in pyproject.toml.
.venv/has-%: requirements.lock pyproject.toml | $(BIN)
	$(RUN) pip install --constraint requirements.lock --editable ".[$*]"
	@echo installed > $@
