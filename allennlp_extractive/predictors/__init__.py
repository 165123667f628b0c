"""From a record in to a record out."""
