"""Documents, sentences, words and ROUGE, in plain Python, without torch or AllenNLP."""
