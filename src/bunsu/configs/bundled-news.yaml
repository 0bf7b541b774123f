# The second stage of the shipped model: filtered data with more weight on news, while the rate falls to zero.
extends: bundled
base: general/bundle
output: news

data:
  train:
    - {source: kyoto.ja, target: kyoto.en, article: kyoto.article, weight: 0.65, restructure: {join: 0.35, contrast: 0.4}}
    - {source: alt.ja, target: alt.en, in_order: true, weight: 5, restructure: &news {join: 0.4, max_characters: 160, contrast: 0.6}}
    - {source: ntrex.ja, target: ntrex.en, in_order: true, weight: 5, restructure: *news}
    - {source: tatoeba.ja, target: tatoeba.en, restructure: {join: 0.1, quote: 0.05}}
    - {source: jec.ja, target: jec.en, weight: 3, restructure: {join: 0.1, quote: 0.05}}
  drop_flagged: true
  seed: 2

shortest_split: 35

controller:
  cooldown: 0.9
  sockeye:
    update-interval: 4
    learning-rate-warmup: 20
    max-updates: 2650

estimator:
  cooldown: 0.8
  tag_weight: 20
  sockeye:
    update-interval: 2
    initial-learning-rate: 0.001
    learning-rate-warmup: 20
    checkpoint-interval: 100
    max-updates: 500
