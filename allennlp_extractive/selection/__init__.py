"""Turn sentence scores and a budget into a summary. Nothing here has weights."""
