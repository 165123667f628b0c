"""Write a summary word by word: decoders, output vocabularies and the beam search."""
