"""From a document to its summary: the models by name, the pipeline, and the choice of sentences."""
