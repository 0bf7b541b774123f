# The last stage of the shipped model: a sample that is rich in news, whose English train/distil.py rewrites.
extends: bundled
base: long/bundle
output: distilled

data:
  train:
    - {source: kyoto.ja, target: kyoto.en, article: kyoto.article, weight: 0.06, restructure: {join: 0.35, quote: 0.06}}
    - {source: alt.ja, target: alt.en, in_order: true, restructure: &news {join: 0.4, quote: 0.1, max_characters: 160, contrast: 0.6}}
    - {source: ntrex.ja, target: ntrex.en, in_order: true, restructure: *news}
    - {source: tatoeba.ja, target: tatoeba.en, weight: 0.04, restructure: {join: 0.1, quote: 0.1}}
    - {source: jec.ja, target: jec.en, weight: 0.5}
  seed: 4

shortest_split: 35
first_beam: 2

training:
  cooldown: 0.9
  sockeye:
    update-interval: 2
    learning-rate-warmup: 10
    initial-learning-rate: 0.0005

controller:
  average: 1
  sockeye:
    # One checkpoint, at the end: learning its own English raises the loss on a translator's.
    checkpoint-interval: 100000
    max-updates: 520

estimator:
  start_from: null
  tag_weight: 20
  sockeye:
    checkpoint-interval: 100
    max-updates: 300
