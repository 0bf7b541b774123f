"""Writes a random Sockeye 2 model, and the log-probabilities that MXNet gives with it, into the folder VERSION.

Run it here with the Python of that Sockeye release: python record.py [options for sockeye.train]
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import mxnet as mx
import sockeye
from sockeye.model import load_model

PAIRS = [
    ("<1> 雨 が 降 る 。", "<1> it rains ."),
    ("<2> 風 が 吹 き 雨 が 降 る 。", "<2> wind blows . it rains ."),
    ("雨", "wind"),
]
OPTIONS = """--use-cpu --quiet --num-layers 1:2 --transformer-model-size 8 --transformer-attention-heads 2:4
--transformer-feed-forward-num-hidden 8 --max-updates 1 --checkpoint-interval 1 --batch-size 200 --max-seq-len 20
--decode-and-evaluate 0 -s source -t target -vs source -vt target -o model"""

out = Path(sockeye.__version__)
out.mkdir(exist_ok=True)
with TemporaryDirectory() as scratch:
    for side, name in enumerate(("source", "target")):
        Path(scratch, name).write_text("".join(pair[side] + "\n" for pair in PAIRS), "utf-8")
    subprocess.run([sys.executable, "-m", "sockeye.train", *OPTIONS.split(), *sys.argv[1:]], cwd=scratch, check=True)
    trained = Path(scratch, "model")
    for name in ("version", "vocab.src.0.json", "vocab.trg.0.json"):
        shutil.copyfile(trained / name, out / name)
    (out / "config").write_text(re.sub(r"/\S+/(?=libintgemm)", "", (trained / "config").read_text()))
    model = load_model(str(trained))[0]

mx.random.seed(1)
for parameter in model.collect_params().values():  # far from their starting values, so that every one matters
    parameter.set_data(parameter.data() + mx.nd.random.normal(0, 0.3, parameter.shape))
model.save_parameters(str(out / "params.best"))

numbers = [json.loads((out / f"vocab.{side}.0.json").read_bytes()) for side in ("src", "trg")]
records = []
for source, target in PAIRS:
    source_ids = [numbers[0][piece] for piece in [*source.split(), "</s>"]]
    target_ids = [numbers[1][piece] for piece in ["<s>", *target.split(), "</s>"]]
    target_shape = (1, -1, 1) if hasattr(model, "num_target_factors") else (1, -1)
    logits = model(
        mx.nd.array(source_ids).reshape(1, -1, 1),
        mx.nd.array([len(source_ids)]),
        mx.nd.array(target_ids[:-1]).reshape(target_shape),
        mx.nd.array([len(target_ids) - 1]),
    )["logits"]
    scores = logits.log_softmax()[0].pick(mx.nd.array(target_ids[1:])).asnumpy().tolist()
    records.append({"source": source, "target": target, "scores": [round(score, 5) for score in scores]})
(out / "scores.json").write_text(json.dumps(records, ensure_ascii=False) + "\n", "utf-8")
