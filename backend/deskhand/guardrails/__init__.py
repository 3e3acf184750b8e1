"""Checks on what a shopper sends and on what a model writes."""
