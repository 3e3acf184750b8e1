"""What the wide benchmarks share: a made-up business at a size, a server for it, and a table."""
