"""A local classifier, learned from example phrases."""
