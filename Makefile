# Needs only Python 3.11+ and make. uv brings the rest, and is itself fetched if it is missing.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
# A server is several Python processes; where Python may not cache bytecode, each would compile it all anew.
RUN := $(UV) run --locked --compile-bytecode

.PHONY: run test lint

run: | $(UV)
	exec $(RUN) memory-admin serve --demo $(ARGS)

test: | $(UV)
	$(RUN) pytest $(ARGS)

# mypy and makemigrations load the settings, which must not touch a real data folder.
lint: export MEMORY_ADMIN_HOME := $(CURDIR)/.tools/lint-home
lint: | $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) python manage.py makemigrations --check --dry-run

.tools/bin/uv:
	$(PYTHON) scripts/get_uv.py .tools
