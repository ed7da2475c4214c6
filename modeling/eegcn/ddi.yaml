# The bundled drug-interaction model. It starts from the event model's student, which can parse.
# ../cards/eegcn-ddi.md gives the commands. The rest is eegcn's defaults for a corpus of relations.
corpus: ddi2013
num_train_epochs: 24
weight_decay: 0.05
final_fit: true
# Every third epoch.
eval_strategy: steps
eval_steps: 1119
save_strategy: steps
save_steps: 1119
# These keep the checkpoint within 10 MB.
vector_words: 14000
vector_subwords: 9000
