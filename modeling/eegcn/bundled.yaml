# The bundled event model's last stage: the student, on the corpora alone.
# ../cards/eegcn-mlee.md gives all the commands.
corpus: mlee
extra_corpus: [cg, pc, ge11]
corpus_repeats: 2
negation_share: 0.1
final_fit: true
num_train_epochs: 3
per_device_train_batch_size: 32
learning_rate: 1.5e-3
weight_decay: 0.1
averaging: 0.5
dropout: 0.2
entity_dropout: 0.3
# For speed: fewer candidates, at no cost in F1, and bfloat16 where the CPU has it.
trigger_floor: 0.2
role_floor: 0.2
span_edge_floor: 0.1
bf16_lstm: true
