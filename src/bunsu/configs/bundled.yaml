# The first stage of the shipped model: all the open data, at a constant rate. bundled-news.yaml is the second.
# Paths are relative to the config that extends this one, which train/bundled.sh writes into the data folder.
output: general

data:
  train:
    - source: kyoto.ja
      target: kyoto.en
      article: kyoto.article
      credit: NICT, Japanese-English Bilingual Corpus of Wikipedia's Kyoto Articles 2.01 (CC BY-SA 3.0)
    - source: alt.ja
      target: alt.en
      in_order: true
      weight: 3
      credit: NICT, Asian Language Treebank (Riza et al. 2016), with English from Wikinews (CC BY 4.0)
    - source: ntrex.ja
      target: ntrex.en
      in_order: true
      weight: 3
      credit: Microsoft, NTREX-128 (CC BY-SA 4.0)
    - source: tatoeba.ja
      target: tatoeba.en
      restructure: {join: 0.1, quote: 0.1}
      credit: Tatoeba contributors and the Tanaka Corpus (CC BY 2.0 FR, some rows CC BY-SA 4.0)
    - source: jec.ja
      target: jec.en
      weight: 2
      credit: Kurohashi-Kawahara Lab, Kyoto University, and NICT, JEC Basic Sentence Data (CC BY 3.0)
  validation:
    - {source: alt-dev.ja, target: alt-dev.en, in_order: true}
    - {source: kyoto-dev.ja, target: kyoto-dev.en, in_order: true, weight: 0.5}
  test: {source: kyoto-test.ja, target: kyoto-test.en}
  restructure: true
  dictionary: dictionary.tsv

credits:
  - Electronic Dictionary Research and Development Group, EDICT and ENAMDICT (CC BY-SA 3.0)

aligner: shipped  # train/aligner.sh rebuilds it

training:
  cooldown: 0
  muon: true
  sockeye:
    num-layers: [6, 2]
    transformer-model-size: 256
    transformer-attention-heads: 4
    transformer-feed-forward-num-hidden: 1024
    # The data is seen only a few times, so dropout would slow learning and prevent nothing.
    transformer-dropout-attention: 0
    transformer-dropout-act: 0
    transformer-dropout-prepost: 0
    batch-size: 1700
    update-interval: 3
    initial-learning-rate: 0.004
    learning-rate-warmup: 100
    optimizer-betas: [0.9, 0.98]
    weight-decay: 0.05
    gradient-clipping-type: norm
    checkpoint-interval: 200

controller:
  sockeye:
    max-updates: 2600

# The second stage trains the real one.
estimator:
  start_from: controller
  sockeye:
    max-updates: 10
