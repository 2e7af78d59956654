PYTHON ?= python3
BIN := .venv/bin
TOOLS := build/installers/tools

.PHONY: run test types pytest installers test-installers

run: .venv/.app
	@$(BIN)/streamlit run dashboard/Home.py

# The types are checked beside the tests, in the moments when a browser test waits.
test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	@$(MAKE) --no-print-directory --jobs 2 types pytest

types: .venv/.dev
	$(BIN)/mypy

# Many tests start the app or a command afresh, so they are much faster with Python's byte code kept.
# A third process uses the time in which browser tests wait, even on two cores.
pytest: .venv/.dev
	OMP_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder

.venv/.app: pyproject.toml
	@$(PYTHON) install.py
	@touch $@

.venv/.dev: pyproject.toml
	@$(PYTHON) install.py --dev
	@touch .venv/.app $@

# These two need 64-bit Debian or Ubuntu on an Intel or AMD processor. See docs/installing.md.
installers: $(TOOLS)/.installed
	@.ci/installers/need.sh nsis gcc libc6-dev
	$(TOOLS)/bin/python .ci/installers/build.py $(OPTIONS)

test-installers: .venv/.dev
	@.ci/installers/need.sh wine wine64 gcc-mingw-w64-x86-64-win32 xvfb xdotool chromium iproute2
	unshare --net --map-root-user sh -c 'ip link set lo up && $(BIN)/pytest tests/installers/test_*.py $(OPTIONS)'

$(TOOLS)/.installed: .ci/installers/tools.txt
	@$(PYTHON) -c "import ensurepip" 2>/dev/null || .ci/installers/need.sh python3-venv
	$(PYTHON) -m venv $(TOOLS)
	$(TOOLS)/bin/pip install --quiet --requirement $<
	@touch $@
