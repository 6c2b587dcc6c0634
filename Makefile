# Needs only Python 3.11+ and make. uv brings the rest, and is itself fetched if it is missing.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
# A server is several Python processes; where Python may not cache bytecode, each would compile it all anew.
RUN := $(UV) run --locked --compile-bytecode

.PHONY: run test test-heavy test-adapters test-llama test-floors lint translations weights bench faults deployment

run: | $(UV)
	exec $(RUN) --no-dev memory-admin serve --demo $(ARGS)

PYTEST := $(RUN) pytest --numprocesses 2 --dist loadfile
# These drive a browser, start whole servers, or search through many cases.
HEAVY := tests/browser tests/server tests/upgrade tests/test_demo.py tests/test_leaks.py tests/facts/test_properties.py

test: | $(UV)
	$(PYTEST) $(addprefix --ignore=,$(HEAVY)) $(ARGS)

test-heavy: | $(UV)
	$(PYTEST) $(HEAVY) $(ARGS)

# The frameworks are large, so they go into an environment of their own, at their newest versions.
test-adapters: | $(UV)
	$(RUN) --with-editable './client[langgraph,openai-agents,pipecat,livekit]' python -m pytest tests/adapters $(ARGS)

# Needs llama.cpp's llama-server on the path, and downloads a model of 270 MB.
test-llama: | $(UV)
	$(RUN) --with gguf pytest tests/llama/test_llama.py $(ARGS)

# mypy and makemigrations load the settings, which must not touch a real data folder.
lint: export MEMORY_ADMIN_HOME := $(CURDIR)/.tools/lint-home
lint: | $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) python manage.py makemigrations --check --dry-run

# Lists what is left to translate in memory_admin/locale, and compiles the rest.
translations: | $(UV)
	$(RUN) python scripts/translations.py

# Trains the built-in extractor and the relevance floor on training/, which takes about 25 minutes. Only this needs PyTorch.
weights: export MEMORY_ADMIN_HOME := $(CURDIR)/.tools/lint-home
weights: | $(UV)
	$(RUN) --with torch python -m training.extraction
	$(RUN) --with torch python -m training.relatedness
	$(RUN) --with torch python -m training.relations
	$(RUN) --with scikit-learn python -m training.duration

# DATA is a folder of the public data sets that docs/figures.md describes. It takes about 35 minutes.
bench: .tools/peers | $(UV)
	$(if $(DATA),,$(error Name the data folder: make bench DATA=path))
	for name in recall folding graphs extraction masking load scale; do $(RUN) python -m benchmarks.$$name $(DATA) || exit; done
	$(RUN) python -m benchmarks.floor
	$(RUN) python -m benchmarks.speed $(DATA) --peers .tools/peers/bin/python

# Each script starts servers of its own on loopback. It takes about 20 minutes; a full disk needs the right to mount.
faults: | $(UV)
	for name in linear erasure fuzz outages kills soak; do $(RUN) python -m benchmarks.faults.$$name || exit; done

# Runs what docs/operating.md describes, on loopback. It needs root, and Debian's nginx, caddy, pgbouncer, buildah, crun and debootstrap.
deployment: | $(UV)
	for name in proxies pooler machines container; do $(RUN) python -m benchmarks.deployment.$$name || exit; done

# Tests the oldest versions that pyproject.toml allows, in an environment of their own.
test-floors: | $(UV)
	$(UV) venv --clear .tools/floors
	$(UV) pip install --python .tools/floors --resolution lowest-direct --editable . --group dev
	.tools/floors/bin/pytest --numprocesses 2 --dist loadfile --ignore=tests/browser $(ARGS)

.tools/peers: benchmarks/peers.txt
	$(PYTHON) -m venv $@
	$@/bin/pip install --quiet -r $<
	touch $@

.tools/bin/uv:
	$(PYTHON) scripts/get_uv.py .tools
