"""A database with a long history of conversations, written without running them."""
