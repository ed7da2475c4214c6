# PubMedBERT, fine-tuned on four corpora. It needs a GPU, and has not been run: no value is tuned.
#   bioee train --recipe modeling/eegcn/pubmedbert.yaml --bf16 --output_dir runs/pubmedbert
corpus: mlee
extra_corpus: [cg, pc, ge11]
encoder: microsoft/BiomedNLP-BiomedBERT-base-uncased-abstract-fulltext
encoder_learning_rate: 3.0e-5
encoder_gain: 0.5
num_train_epochs: 20
per_device_train_batch_size: 32
learning_rate: 1.0e-3
hidden_size: 384
word_size: 384
pair_size: 256
dropout: 0.2
weight_decay: 0.1
