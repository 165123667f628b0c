"""Documents, sentences, words and ROUGE, in plain Python: nothing here imports torch or AllenNLP."""
