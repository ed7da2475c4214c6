"""Training and evaluation, on `transformers.Trainer`."""
