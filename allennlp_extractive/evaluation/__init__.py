"""Score predictions against references: pairing, the bootstrap and the tables."""
