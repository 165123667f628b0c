"""TGRAPH (Parveen et al. 2015)."""
