"""The servers that Deskhand is measured against. Each runs in an environment of its own."""
