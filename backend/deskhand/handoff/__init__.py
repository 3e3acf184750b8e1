"""Passing a chat to a person: when, what the shopper is told, and who is alerted."""
