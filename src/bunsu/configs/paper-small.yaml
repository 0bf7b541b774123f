# paper.yaml's three models at a size that one CPU core trains in minutes. All three get the same updates.
extends: paper

data:
  source_merges: 4000
  target_merges: 4000

training:
  cooldown: 0.6
  muon: true
  sockeye:
    num-layers: [3, 2]
    transformer-model-size: 128
    transformer-attention-heads: 4
    transformer-feed-forward-num-hidden: 512
    # The paper's rates are for many passes over the data, and this makes fewer than two.
    label-smoothing: 0.1
    embed-dropout: 0
    transformer-dropout-attention: 0
    transformer-dropout-act: 0
    transformer-dropout-prepost: 0
    batch-size: 3000
    initial-learning-rate: 0.005
    learning-rate-warmup: 100
    optimizer-betas: [0.9, 0.98]
    weight-decay: 0.05
    gradient-clipping-type: norm
    checkpoint-interval: 400
    max-updates: 2400
