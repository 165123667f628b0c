"""The AllenNLP models that configs name."""
