"""Pages that show a summary within its document."""
