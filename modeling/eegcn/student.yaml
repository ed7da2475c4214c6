# The bundled model's first stage, which learns from the corpora and from a teacher's labels.
# ../cards/eegcn-mlee.md gives all the commands.
corpus: mlee
extra_corpus: [cg, pc, ge11]
corpus_repeats: 2
gold_repeats: 2
taught_sentences: 20000
negation_share: 0.03
num_train_epochs: 5
per_device_train_batch_size: 48
# Sized for speed.
attention_heads: 0
pair_size: 144
span_size: 96
syntax_size: 64
# So small a network cannot learn so much text by heart.
dropout: 0.1
entity_dropout: 0.2
token_dropout: 0.02
pair_dropout: 0.1
weight_decay: 0.05
null_class_weight: 0.5
