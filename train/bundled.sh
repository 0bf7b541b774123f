#!/usr/bin/env bash
# Rebuilds the shipped model. Usage: train/bundled.sh DATA
# DATA holds the output of the recipes in data_prep/ (see docs/data.md). Run it again to resume.
# The bundle is DATA/news/bundle; to ship it, copy its contents to src/bunsu/model.
set -euo pipefail
data=${1:?usage: train/bundled.sh DATA}

echo "extends: bundled" > "$data/general.yaml"
echo "extends: bundled-news" > "$data/news.yaml"
bunsu train "$data/general.yaml"
bunsu train "$data/news.yaml"
