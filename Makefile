PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test

run: .venv/.app
	@$(BIN)/streamlit run dashboard/Home.py

# Many tests start the app or a command afresh, so they are much faster with Python's byte code kept.
test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	OMP_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses 2 --dist loadfile

.venv/.app: pyproject.toml
	@$(PYTHON) install.py
	@touch $@

.venv/.dev: pyproject.toml
	@$(PYTHON) install.py --dev
	@touch .venv/.app $@
