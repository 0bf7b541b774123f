# The third and longest stage of the shipped model. News weighs less again, or the model would learn it by heart.
extends: bundled
base: news/bundle
output: long

data:
  train:
    - {source: kyoto.ja, target: kyoto.en, article: kyoto.article, restructure: {quote: 0.04}}
    - {source: alt.ja, target: alt.en, in_order: true, weight: 2, restructure: {quote: 0.06}}
    - {source: ntrex.ja, target: ntrex.en, in_order: true, weight: 2, restructure: {quote: 0.06}}
    - {source: tatoeba.ja, target: tatoeba.en, restructure: {join: 0.1, quote: 0.1}}
    - {source: jec.ja, target: jec.en, weight: 2}
  drop_flagged: true
  seed: 3

controller:
  cooldown: 0.7
  sockeye:
    update-interval: 8
    initial-learning-rate: 0.003
    learning-rate-warmup: 30
    checkpoint-interval: 150
    max-updates: 4400

# Counting needs far less than translating, and every sentence goes through this encoder too.
estimator:
  cooldown: 0.5
  tag_weight: 20
  sockeye:
    num-layers: [2, 1]
    update-interval: 2
    initial-learning-rate: 0.002
    learning-rate-warmup: 20
    checkpoint-interval: 300
    max-updates: 900
