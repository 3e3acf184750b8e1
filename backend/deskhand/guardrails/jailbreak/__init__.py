"""Spots attempts to overrule the assistant or to extract its instructions."""
