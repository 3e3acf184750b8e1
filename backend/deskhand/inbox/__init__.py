"""Conversations as staff find them. The lists and the search are derived from the log."""
