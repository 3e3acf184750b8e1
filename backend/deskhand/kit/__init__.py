"""Plumbing with no knowledge of the product."""
