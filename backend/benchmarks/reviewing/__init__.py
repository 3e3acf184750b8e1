"""Answers with labels, and made-up traffic, for the benchmarks of reviews and insights."""
