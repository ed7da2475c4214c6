# The most accurate event model, and the teacher of the bundled one:
#   bioee train --recipe modeling/eegcn/teacher.yaml --treebank craft-conllu.tar.xz \
#     --output_dir runs/teacher
corpus: mlee
extra_corpus: [cg, pc, ge11]
negation_share: 0.1
treebank_epochs: 4
num_train_epochs: 14
per_device_train_batch_size: 32
learning_rate: 2.0e-3
hidden_size: 384
word_size: 192
pair_size: 256
# Ten times MLEE's data needs less regularisation than the defaults give.
dropout: 0.3
entity_dropout: 0.3
weight_decay: 0.1
null_class_weight: 0.5
