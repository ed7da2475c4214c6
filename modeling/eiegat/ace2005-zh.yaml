# The paper's network on ACE2005, which is licensed. It has not been run on that corpus.
#   bioee train --recipe modeling/eiegat/ace2005-zh.yaml --data_dir LDC2006T06 \
#     --word_vectors VECTORS --output_dir runs/ace-zh
# Give a word2vec file of Chinese words. Without one, a word is the mean of its characters.
# The paper's table of sizes and rates is missing from our copy. Values marked "chosen" are ours.
architecture: eiegat
corpus: ace2005-zh
parser_package: gsdsimp
use_characters: false
reverse_edges: false
self_loops: false
cell: gru
event_class_weight: 2.5  # chosen; the paper's lambda
num_train_epochs: 20     # chosen
