# Sockeye 2 on MXNet, the stack of the paper's time. See docs/import.md.
# MXNet needs NumPy 1.23, and so Python 3.11 or older. For a GPU, give MXNET=mxnet-cu112==1.9.1.
MXNET_PYTHON ?= python3.11
MXNET ?= mxnet==1.9.1
MXNET_BIN := .venv-mxnet/bin
MXNET_TOY := runs/mxnet-toy
MXNET_CHECKED := $(or $(CONFIG),$(MXNET_TOY)/config.yaml)

.PHONY: mxnet mxnet-check

mxnet: .venv/.develop .venv-mxnet/.ready
	$(BIN)/python train/mxnet.py $(or $(CONFIG),$(error give a config: make mxnet CONFIG=my.yaml)) $(MXNET_BIN)/python

mxnet-check: .venv/.develop .venv-mxnet/.ready $(MXNET_CHECKED)
	$(BIN)/python train/mxnet.py $(MXNET_CHECKED) $(MXNET_BIN)/python
	$(BIN)/python -m bunsu train $(MXNET_CHECKED)
	$(BIN)/python benchmarks/engines.py $(MXNET_CHECKED) $(MXNET_BIN)/python

$(MXNET_TOY)/config.yaml: train/mxnet-toy.yaml tests/toy.py | .venv/.develop
	rm -rf $(MXNET_TOY) && mkdir -p $(MXNET_TOY)
	PYTHONPATH=tests $(BIN)/python -c 'import pathlib, toy; toy.write_config(pathlib.Path("$(MXNET_TOY)"), toy.pairs(6000))'
	cp $< $@

.venv-mxnet/.ready:
	$(MXNET_PYTHON) -m venv .venv-mxnet
	$(MXNET_BIN)/pip install -q "$(MXNET)" numpy==1.23.5 sacrebleu==1.4.14 pyyaml
	$(MXNET_BIN)/pip install -q --no-deps sockeye==2.3.24
	@touch $@
