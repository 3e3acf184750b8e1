"""Reads a message into questions, each with its slots and its route."""
