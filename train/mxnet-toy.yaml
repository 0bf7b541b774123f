# What `make mxnet-check` trains on both engines. It uses no setting that only one of them has.
output: run

data:
  train:
    - {source: pairs.ja, target: pairs.en}
  min_piece_count: 1
  validation_size: 300

aligner: false

training:
  average: 1
  sockeye:
    num-layers: [2, 2]
    transformer-model-size: 64
    transformer-attention-heads: 4
    transformer-feed-forward-num-hidden: 128
    transformer-dropout-attention: 0
    transformer-dropout-act: 0
    transformer-dropout-prepost: 0
    batch-size: 600
    initial-learning-rate: 0.004
    learning-rate-scheduler-type: linear-decay
    learning-rate-warmup: 50
    checkpoint-interval: 200
    max-updates: 800

estimator:
  start_from: controller
  sockeye:
    max-updates: 200
