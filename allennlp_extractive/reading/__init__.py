"""From a path to its records, and from a record to a `Document`."""
