"""The Backend-for-Agents layer: the only place where an agent run becomes events."""
