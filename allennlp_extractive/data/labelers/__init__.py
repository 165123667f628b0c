"""Sentence labels for training."""
