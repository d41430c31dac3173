# make run [BOARD=waveshare-hat|adafruit-bonnet|breadboard] [ARGS="--port 8080"]
PYTHON ?= python3
VENV ?= .venv
KERNEL ?= raspberrypi
IMAGES ?= build/image
AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo)
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary --editable
# An editable install compiles nothing, which slows every start where Python may not write.
COMPILE := $(BIN)/python -m compileall -q companion hardware web

# A Pi's pin and SPI libraries come from the system: they have no wheels for every Python.
ON_PI := $(shell grep -qs "Raspberry Pi" /proc/device-tree/model && echo yes)
VENV_FLAGS := $(if $(ON_PI),--system-site-packages)

# The service's own settings for sparing memory.
LEAN := $(shell sed -n 's/^Environment=GLIBC/GLIBC/p' hardware/install/pandemic-companion.service)

# Node serves the checks only. Without it, the accessibility test skips and says so.
NODE_TOOLS := node_modules/.package-lock.json
HAS_NPM := $(shell command -v npm)

.PHONY: run test test-all lint format gallery translations bench stress install uninstall image image-test

run: $(VENV)/.has-run
	@exec env $(LEAN) $(BIN)/pandemic-companion run $(if $(BOARD),--hardware $(BOARD)) $(ARGS)

test: $(VENV)/.has-test $(if $(HAS_NPM),$(NODE_TOOLS))
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

test-all:
	FUZZED_GAMES=100 PANEL_GAMES=24 $(MAKE) test ARGS="-m '' $(ARGS)"

lint: $(VENV)/.has-lint $(NODE_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.page_types
	npm run --silent lint

format: $(VENV)/.has-lint $(NODE_TOOLS)
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	npm run --silent format

gallery: $(VENV)/.has-test
	$(BIN)/python -m tools.gallery

translations: $(VENV)/.has-test
	$(BIN)/python -m tools.translations

bench stress: $(VENV)/.has-test
	$(BIN)/python -m tests.$@ $(ARGS)

# make image [KERNEL=debian]
image: | $(BIN)/pip
	@mkdir -p $(IMAGES)
	$(AS_ROOT) env PYTHON=$(abspath $(BIN))/python hardware/image/build.sh $(KERNEL) $(IMAGES)/$(KERNEL)

# The test's second radio and its device tree are those of Debian's kernel.
image-test: $(VENV)/.has-test
	$(MAKE) image KERNEL=debian
	$(BIN)/python -m tests.image $(IMAGES)/debian $(ARGS)

install:
	sudo hardware/install/install.sh $(if $(BOARD),--board $(BOARD)) $(ARGS)

uninstall:
	sudo hardware/install/install.sh --uninstall

$(BIN)/pip:
	@test -z "$(ON_PI)" || test "$$(dpkg --print-architecture)" = arm64 || \
		{ echo "This system is 32-bit. Write Raspberry Pi OS Lite (64-bit) to the card."; exit 1; }
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or later is needed. Name one with: make PYTHON=python3.11"; exit 1; }
	$(PYTHON) -m venv $(VENV_FLAGS) $(VENV)

$(VENV)/.has-run: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	@$(COMPILE)
	@touch $@

$(VENV)/.has-%: pyproject.toml | $(BIN)/pip
	$(INSTALL) ".[$*]"
	@$(COMPILE)
	@touch $@ $(VENV)/.has-run

$(NODE_TOOLS): package-lock.json
	@test -n "$(HAS_NPM)" || \
		{ echo "Checking the JavaScript needs Node and npm: sudo apt install nodejs npm"; exit 1; }
	npm ci --no-audit --no-fund --ignore-scripts
	@touch $@
