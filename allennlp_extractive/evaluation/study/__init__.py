"""The ranking study of Cheng & Lapata (2016, Table 2): pages for people, and their answers."""
