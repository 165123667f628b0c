"""The `allennlp-extractive` command."""
