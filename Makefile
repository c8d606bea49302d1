PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

SERVERS := $(HOME)/.cache/newsloom-servers

.PHONY: run test servers lint constraints

run: .venv/run.stamp
	$(BIN)/newsloom demo

test: lint servers
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup

# The cluster's tests start real servers. Without them they skip, which under CI is a failure.
servers:
	@export PATH="$$PATH:$(SERVERS)/bin"; \
	if command -v mongod >/dev/null && command -v rabbitmq-server >/dev/null; then exit 0; fi; \
	if command -v micromamba >/dev/null; then \
		echo "Installing MongoDB and RabbitMQ into $(SERVERS), which takes a few minutes."; \
		micromamba create --yes --quiet --prefix "$(SERVERS)" --override-channels \
			--channel conda-forge mongodb rabbitmq-server && exit 0; \
	fi; \
	echo "mongod or rabbitmq-server is missing and micromamba did not install it: their tests will skip." >&2

lint: .venv/dev.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Pins what pyproject.toml now asks for, and keeps the pins that still fit. It needs uv.
# PyTorch chooses its own GPU libraries, and its build for processors has none.
constraints:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --quiet \
		--no-header --no-annotate --output-file constraints.txt
	sed -i.old -E '/^(cuda|nvidia|triton)/d' constraints.txt && rm constraints.txt.old

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Newsloom needs Python 3.11 or later: make PYTHON=/path/to/python3.11" >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Newsloom into .venv, which takes a few minutes the first time."
	$(INSTALL) --editable .
	@touch $@

.venv/dev.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Newsloom and its test tools into .venv."
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/run.stamp
