# The paper's best system: BioBERT, fine-tuned, with CG added. It has not been run.
#   bioee train --recipe modeling/crfattn/paper.yaml --output_dir runs/crfattn-paper
# Its table of sizes and rates is missing from our copy. Values marked "chosen" are ours.
architecture: crfattn
corpus: mlee
extra_corpus: [cg]
encoder: dmis-lab/biobert-v1.1
encoder_gain: 1              # chosen
use_characters: false
adadelta: true
learning_rate: 1.0           # chosen
encoder_learning_rate: 0.02  # chosen
weight_decay: 1.0e-5         # chosen; the paper's L2 term
dropout: 0.3                 # chosen
averaging: 0
token_dropout: 0
entity_dropout: 0
