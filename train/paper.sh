#!/usr/bin/env bash
# Reruns Ito et al.'s experiment. Usage: train/paper.sh DATA [CONFIG]
# DATA holds the output of data_prep/one_to_many.py. CONFIG is paper-small, or paper on a GPU. Run it again to resume.
set -euo pipefail
cd "${1:?usage: train/paper.sh DATA [CONFIG]}"
name=${2:-paper-small}

cat > "$name.yaml" <<END
extends: $name
output: $name
data:
  train: {source: one-to-many.ja, target: one-to-many.en}
  validation: {source: one-to-many-dev.ja, target: one-to-many-dev.en}
  test: {source: one-to-many-test.ja, target: one-to-many-test.a.en}
END
bunsu train "$name.yaml"
bunsu compare -m "$name/bundle" --source one-to-many-test.ja \
    --reference one-to-many-test.a.en --reference one-to-many-test.b.en --report "$name/experiment.html"
