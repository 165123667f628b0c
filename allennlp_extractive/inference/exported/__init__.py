"""Models that ONNX Runtime runs: the file, the inputs of its graphs, and the run."""
