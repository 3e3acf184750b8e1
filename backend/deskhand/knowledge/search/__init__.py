"""Keyword and dense search in Qdrant. The index is derived: deleting it only costs a rebuild."""
