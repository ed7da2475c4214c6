# The bundled drug-interaction model. Its card gives the source of words.vec.
#   bioee train --recipe modeling/eegcn/ddi.yaml --word_vectors words.vec \
#     --treebank craft-conllu.tar.xz --output_dir runs/ddi
# The network's settings are eegcn's defaults for a corpus of relations.
corpus: ddi2013
num_train_epochs: 24
weight_decay: 0.05
treebank_epochs: 3
# Every third epoch.
eval_strategy: steps
eval_steps: 1119
save_strategy: steps
save_steps: 1119
# These keep the checkpoint within 10 MB.
vector_words: 14000
vector_subwords: 9000
