"""ILP (Woodsend & Lapata 2010), and the integer programs that TGRAPH uses too."""
