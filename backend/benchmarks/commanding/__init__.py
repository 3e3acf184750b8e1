"""The parts of the benchmark of commands and imports."""
