"""Sentences, tokens, dependency parses and word vectors."""
