"""Journeys through every served feature. Each checks what it is told."""
