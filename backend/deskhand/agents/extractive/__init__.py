"""Answers with no language model, from records and sentences of the sources."""
