"""One business's settings and wording."""
