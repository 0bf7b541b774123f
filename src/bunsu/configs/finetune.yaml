# Adapts a bundle to your own pairs. The architecture, subwords and text settings are the base's.
base: shipped

data:
  validation_size: 1000

training:
  cooldown: 0.7
  muon: true
  sockeye:
    transformer-dropout-attention: 0.1
    transformer-dropout-act: 0.1
    transformer-dropout-prepost: 0.1
    batch-size: 1700
    initial-learning-rate: 0.001
    learning-rate-warmup: 30
    optimizer-betas: [0.9, 0.98]
    gradient-clipping-type: norm
    checkpoint-interval: 100
    max-num-checkpoint-not-improved: 8

controller:
  minutes: 12

# It sees only your counts, so it takes on your house style.
estimator:
  minutes: 3
  tag_weight: 10
