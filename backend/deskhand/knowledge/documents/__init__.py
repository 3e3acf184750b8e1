"""Readers of help files that hold one article each. Every format ends up as Markdown."""
