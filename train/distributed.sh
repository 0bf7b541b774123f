#!/usr/bin/env bash
# Trains one config on several GPUs. Usage: train/distributed.sh CONFIG [torchrun's options]
#   One machine:   train/distributed.sh config.yaml
#   Two machines:  train/distributed.sh config.yaml --nnodes 2 --node-rank 0 --master-addr HOST   (rank 1 on the other)
#   CPU processes: train/distributed.sh config.yaml --nproc-per-node 2
# Every machine must see the config's output folder. Each process reads its own share of the data, so the
# effective batch is batch-size times the number of processes.
set -euo pipefail
config=${1:?usage: train/distributed.sh CONFIG [options for torchrun]}
shift

exec torchrun --nproc-per-node gpu "$@" -m bunsu train "$config"
