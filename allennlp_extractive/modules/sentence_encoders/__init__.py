"""From token vectors to sentence vectors."""
