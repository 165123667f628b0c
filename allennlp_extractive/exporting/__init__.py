"""Turn an archive into a model that runs without AllenNLP and torch."""
