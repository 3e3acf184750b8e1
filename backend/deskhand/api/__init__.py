"""HTTP: translation between requests and turns, and nothing else."""
