"""The networks that models are assembled from."""
