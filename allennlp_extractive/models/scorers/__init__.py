"""Sentence scores without gradients, for the `classical_extractor` model."""
