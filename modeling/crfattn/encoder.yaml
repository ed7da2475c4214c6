# The recommended recipe. BioBERT has not been run; docs/accuracy.md has the figures for
# --encoder google-bert/bert-base-cased.
#   bioee train --recipe modeling/crfattn/encoder.yaml --output_dir runs/crfattn
architecture: crfattn
corpus: mlee
extra_corpus: [cg]
corpus_repeats: 2
encoder: dmis-lab/biobert-v1.1
# Frozen, so that it reads each sentence once. On a GPU, drop these two lines to fine-tune it.
encoder_layers: 8
encoder_learning_rate: 0
num_train_epochs: 16
per_device_train_batch_size: 32
eval_strategy: no
