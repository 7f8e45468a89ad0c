PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test slow-test lint schema reference pictures benchmark calibration mutations race

# Without Pango there is no PDF; the HTML report is still a demo, and the message says what to install.
demo: $(VENV)/.product
	rm -f diabetes-report.html
	$(BIN)/regreport analyze examples/diabetes.csv --target progression || test -f diabetes-report.html

# Many tests start the command, which without bytecode would compile the whole package each time. Idle threads of BLAS
# and OpenMP would spin on the cores that the other tests need.
test: TESTS = not slow
slow-test: TESTS = slow
test slow-test: $(VENV)/.tools
	$(BIN)/python -m compileall -q -j 0 regreport
	OPENBLAS_THREAD_TIMEOUT=4 OMP_WAIT_POLICY=passive $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -m "$(TESTS)"

lint: $(VENV)/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

schema: $(VENV)/.tools
	$(BIN)/python -m regreport.results.generate_schema

reference: $(VENV)/.tools
	$(BIN)/python docs/make_reference.py

pictures: $(VENV)/.tools
	$(BIN)/python docs/make_pictures.py

benchmark: $(VENV)/.tools
	$(BIN)/python -m pip install --quiet --editable ".[race]"
	$(BIN)/python -m benchmarks.speed

calibration: $(VENV)/.tools
	$(BIN)/python -m benchmarks.calibration

race: $(VENV)/.product
	$(BIN)/python -m pip install --quiet --editable ".[race]"
	$(BIN)/python -m benchmarks.race

mutations: $(VENV)/.tools
	$(BIN)/python -m benchmarks.mutations

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.tools: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[all,dev]"
	touch $@ $(VENV)/.product
