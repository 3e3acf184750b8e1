"""The event log, its live feed, and what is derived from it."""
