# eegcn over a frozen BERT, with CG mapped to MLEE's types:
#   bioee train --recipe modeling/eegcn/encoder.yaml --output_dir runs/encoder
corpus: mlee
extra_corpus: [cg]
merge_corpora: true
corpus_repeats: 2
encoder: google-bert/bert-base-cased
encoder_layers: 8
encoder_learning_rate: 0
num_train_epochs: 20
per_device_train_batch_size: 32
dropout: 0.3
eval_strategy: no
save_strategy: no
