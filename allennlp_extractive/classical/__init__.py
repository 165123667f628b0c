"""The systems that Cheng & Lapata compare theirs with, each with its maths beside it."""
