"""Help articles, embeddings and the search index."""
