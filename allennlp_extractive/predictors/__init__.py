"""Load an archive, and run it as an AllenNLP predictor or for a `Pipeline`."""
