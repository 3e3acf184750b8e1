"""Recovers the structure of a PDF, which holds only glyphs and their places."""
