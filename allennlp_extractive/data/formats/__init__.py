"""The file formats that are read, one a module."""
