# A model small enough to learn a toy corpus in a few minutes on a CPU. For trying out the pipeline.
data:
  source_merges: 2000
  target_merges: 2000
  min_piece_count: 1
  validation_size: 300

training:
  minutes: 1.5
  cooldown: 0.5
  muon: true
  tag_weight: 5
  sockeye:
    num-layers: [2, 2]
    transformer-model-size: 128
    transformer-attention-heads: 4
    transformer-feed-forward-num-hidden: 256
    transformer-dropout-attention: 0
    transformer-dropout-act: 0
    transformer-dropout-prepost: 0
    batch-size: 1000
    initial-learning-rate: 0.003
    learning-rate-warmup: 50
    gradient-clipping-type: norm
    checkpoint-interval: 100
    max-updates: 1200

estimator:
  minutes: 0.75
  start_from: controller
  sockeye:
    max-updates: 400
