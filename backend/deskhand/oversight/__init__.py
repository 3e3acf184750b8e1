"""Watches over the assistant, off the shopper's path: reviews, counts and alerts."""
