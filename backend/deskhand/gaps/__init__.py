"""Questions that the assistant could not answer, grouped by meaning."""
