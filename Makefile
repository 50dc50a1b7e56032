PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: serve site words install test test-browsers lint bench fuzz

serve: .venv/.calculator
	$(BIN)/elocalc serve $(ARGS)

site: .venv/.calculator
	$(BIN)/python -m elocalc.web.offline $(ARGS)

words: install
	$(BIN)/python -m elocalc.web.locales $(ARGS)

install: .venv/.everything

test: install
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile \
		$(if $(ELOCALC_FULL_TESTS),,-m "not long") $(ARGS)

# Needs firefox-esr, webkit2gtk-driver and xvfb.
test-browsers: install
	$(BIN)/pytest tests/other_browsers $(ARGS)

lint: install node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

# The peers that the bulk benchmarks race against are large, so only this target installs them.
bench: install
	$(BIN)/python -m pip install --quiet -r benchmarks/requirements.txt
	$(BIN)/python -m benchmarks $(ARGS)

fuzz: install
	ELOCALC_FUZZ_ROUNDS=2000 $(BIN)/pytest tests/readers/test_fuzz.py tests/players/test_reading.py

node_modules/.installed: package.json
	npm install --silent
	touch $@

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/.calculator: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.everything: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[bulk,dev]"
	touch $@ .venv/.calculator
