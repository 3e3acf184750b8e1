"""Judges an answer after it was given: by a model, or from what can be measured."""
