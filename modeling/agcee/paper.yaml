# The network that the paper describes. Values that it does not state keep our defaults.
#   bioee train --recipe modeling/agcee/paper.yaml --output_dir runs/agcee-paper
# Its vectors are word2vec on Chinese Wikipedia: if you have such a file, add --word_vectors.
architecture: agcee
corpus: cec
word_size: 300
attention_heads: 3
layers: 1
per_device_train_batch_size: 16
averaging: 0
