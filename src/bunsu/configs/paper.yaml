# Ito et al.'s experiment and nothing more: three independent models, the period counter, no additions to the text.
# Sockeye's other options keep their defaults.
text:
  counter: period
  max_count: 10
  boundaries: false
  placeholders: false

data:
  max_length: 300
  validation_size: 5000

baseline: true
aligner: false

training:
  average: 1
  sockeye:
    max-seq-len: 300
    weight-tying-type: trg_softmax
    label-smoothing: 0.3
    embed-dropout: 0.5
    transformer-dropout-attention: 0.5
    transformer-dropout-act: 0.2
    transformer-dropout-prepost: 0.3
    # The paper does not say when it stops, and Sockeye needs to be told.
    max-num-checkpoint-not-improved: 32
