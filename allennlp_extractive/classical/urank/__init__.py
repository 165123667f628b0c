"""URANK (Wan 2010)."""
