# The sizes that the paper states. Values that it does not state keep our defaults.
#   bioee train --recipe modeling/sdpgru/paper.yaml --output_dir runs/sdpgru-paper
architecture: sdpgru
corpus: ddi2013
word_size: 200
distance_size: 15
use_characters: false
averaging: 0
