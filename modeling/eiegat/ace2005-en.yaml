# The paper's network on ACE2005, which is licensed. It has not been run on that corpus.
#   bioee train --recipe modeling/eiegat/ace2005-en.yaml --data_dir LDC2006T06 \
#     --word_vectors VECTORS --output_dir runs/ace-en
# Give vectors of general English, such as FastText's: the bundled ones are biomedical.
# The paper's table of sizes and rates is missing from our copy. Values marked "chosen" are ours.
architecture: eiegat
corpus: ace2005-en
parser_package: default
use_characters: false
reverse_edges: false
self_loops: false
cell: gru
event_class_weight: 2.5  # chosen; the paper's lambda
num_train_epochs: 20     # chosen
