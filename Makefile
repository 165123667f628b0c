PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
DEMO := runs/demo

.PHONY: demo test test-pretrained lint install

demo: install
	@mkdir -p $(DEMO)
	@echo "Training NN-SE on fixtures/ (log: $(DEMO)/train.log)"
	@$(BIN)/allennlp train training_config/cpu/nn_se.jsonnet -s $(DEMO)/nn_se --force \
		--overrides '{"trainer.num_epochs": 20, "trainer.patience": null}' \
		> $(DEMO)/train.log 2>&1 || { tail -n 30 $(DEMO)/train.log; exit 1; }
	@$(BIN)/allennlp predict $(DEMO)/nn_se/model.tar.gz fixtures/test.jsonl --batch-size 32 \
		--silent --output-file $(DEMO)/predictions.jsonl \
		> $(DEMO)/predict.log 2>&1 || { tail -n 30 $(DEMO)/predict.log; exit 1; }
	@$(BIN)/python -c 'import json, sys; [print("\n[{id}]\n{summary}".format(**json.loads(line))) for line in sys.stdin]' \
		< $(DEMO)/predictions.jsonl
	@printf '\nThe bundled news model, on fixtures/story.txt:\n'
	@$(BIN)/allennlp-extractive summarize fixtures/story.txt

test: install
	$(BIN)/pytest -q -n 2 --dist loadfile

# These download a transformer, and need a spaCy parser: see docs/contributing.md.
test-pretrained: install
	$(BIN)/pytest -q -m pretrained

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: $(VENV)/.installed

$(VENV)/.installed: setup.cfg setup.py constraints.txt allennlp_extractive_hook.pth
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --upgrade pip
	$(BIN)/pip install --quiet -c constraints.txt -e '.[all,dev]'
	$(BIN)/pip install --quiet --no-deps allennlp==2.10.1
	touch $@
