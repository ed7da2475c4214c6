"""From documents to the tensors that a model reads."""
