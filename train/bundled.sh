#!/usr/bin/env bash
# Rebuilds the shipped model. Usage: train/bundled.sh DATA [gpu]
# DATA holds the output of the recipes in data_prep/ (see docs/data.md). Run it again to resume.
# With `gpu`, the stages go by the clock and train for 18 minutes in all. For a machine that is lent 8 minutes at a
# time, run `timeout 8m train/bundled.sh DATA gpu` three times.
# The bundle is DATA/distilled/bundle; to ship it, copy its contents to src/bunsu/model.
set -euo pipefail
data=${1:?usage: train/bundled.sh DATA [gpu]}
machine=${2:-cpu}

# Arguments: the stage's folder, its config, and the controller's minutes on a GPU.
configure() {
    echo "extends: $2" > "$data/$1.yaml"
    if [[ $machine == gpu ]]; then
        cat >> "$data/$1.yaml" <<END
device: gpu
controller:
  minutes: $3
  # A GPU goes through the data dozens of times, so here dropout is needed.
  sockeye: {max-updates: null, batch-size: 32000, update-interval: 1, transformer-dropout-prepost: 0.1}
END
    fi
}

train() {
    [[ -d $data/$1/bundle ]] || bunsu train "$data/$1.yaml"
}

configure general bundled 4
configure news bundled-news 2
configure long bundled-long 12
echo "extends: bundled-distilled" > "$data/distilled.yaml"

train general
train news
train long
[[ -d $data/distilled/prepared ]] || bunsu prepare "$data/distilled.yaml"
python "$(dirname "$0")/distil.py" "$data/long/bundle" "$data/distilled/prepared"
train distilled
