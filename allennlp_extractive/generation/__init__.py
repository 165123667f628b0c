"""NN-WE, NN-ABS and ABS, which write a summary word by word."""
