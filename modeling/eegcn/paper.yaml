# The network and the optimiser that the paper describes:
#   bioee train --recipe modeling/eegcn/paper.yaml --output_dir runs/paper
# Its table of sizes and rates is missing from our copy. Values marked "chosen" are ours.
corpus: mlee
syntax: stanza
average_edges: false
edge_channels: 50        # from Cui et al. 2020
adadelta: true
learning_rate: 1.0       # chosen
weight_decay: 1.0e-5     # chosen; the paper's L2 term
null_class_weight: 0.4   # chosen; the paper's class weights
role_weight: 1.0         # chosen; alpha
event_weight: 1.0        # chosen; beta
dropout: 0.4             # chosen
averaging: 0
token_dropout: 0
entity_dropout: 0
