#!/bin/sh
# Rebuilds the shipped aligner from the output of the recipes in data_prep/. About five minutes on one core.
# Usage: train/aligner.sh DATA [OUT]
set -eu
data=${1:?usage: train/aligner.sh DATA [OUT]}
out=${2:-src/bunsu/model/aligner}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for language in ja en; do
    # The gold links that measure the aligner come from articles numbered 00003, so those are left out.
    awk -v unseen="$work/unseen.$language" 'NR == FNR { skip[FNR] = /00003$/; next } skip[FNR] { print > unseen; next } 1' \
        "$data/kyoto.article" "$data/kyoto.$language" > "$work/train.$language"
    for corpus in alt tatoeba jec kyoto-lexicon; do
        cat "$data/$corpus.$language" >> "$work/train.$language"
    done
    cat "$data/kyoto-dev.$language" "$data/alt-dev.$language" >> "$work/unseen.$language"
done
# The thresholds are set on text that the aligner has not seen. From Japanese, that is mostly text first written in
# Japanese. From English, it is news first written in English.
cat "$work/unseen.ja" "$data/alt-dev.en" "$data/ntrex.en" > "$work/good.source"
cat "$work/unseen.en" "$data/alt-dev.ja" "$data/ntrex.ja" > "$work/good.target"
# People's full names are left out: they are matched by their reading.
awk -F '\t' '$2 != "person" { for (i = 3; i <= NF; i++) { sub(/^to /, "", $i); print $1 "\t" $i } }' \
    "$data/dictionary.tsv" > "$work/dictionary.tsv"

"${PYTHON:-.venv/bin/python}" -m bunsu align train --source "$work/train.ja" --target "$work/train.en" \
    --dictionary "$work/dictionary.tsv" --calibrate-on "$work/good.source" "$work/good.target" \
    --max-size 525000 --out "$out"
