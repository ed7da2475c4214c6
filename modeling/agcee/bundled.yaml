# The bundled model:
#   bioee train --recipe modeling/agcee/bundled.yaml --output_dir runs/cec
architecture: agcee
corpus: cec
word_vectors: google-bert/bert-base-chinese
# The encoder's symbols and ideographs, which come first in its vocabulary.
vector_words: 8000
vector_subwords: 1000
final_fit: true
