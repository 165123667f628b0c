"""The parts of `summarize`: records -> chunks -> a pool of workers -> the output, in order."""
