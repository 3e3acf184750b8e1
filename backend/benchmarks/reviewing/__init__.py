"""Labelled answers and real turns, for the benchmarks of reviews."""
