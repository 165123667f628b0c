"""From an encoded document to sentence scores and a loss."""
