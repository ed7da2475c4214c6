# The bundled model. bundle.py gives the commands that come before and after this one:
#   bioee train --recipe modeling/eegcn/bundled.yaml --word_vectors words.vec \
#     --treebank craft-conllu.tar.xz --output_dir runs/bundled
corpus: mlee
extra_corpus: [cg, pc, ge11]
corpus_repeats: 2
negation_share: 0.1
modifier_weight: 3
final_fit: true
num_train_epochs: 15
per_device_train_batch_size: 32
# Ten times MLEE's data needs less regularisation than the defaults give.
dropout: 0.25
entity_dropout: 0.3
weight_decay: 0.1
null_class_weight: 0.5
