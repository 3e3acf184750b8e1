"""Moves the clock of one module, and leaves all others alone."""

import time
from types import SimpleNamespace


def later(monkeypatch, module, seconds):
    monkeypatch.setattr(module, "time", SimpleNamespace(time=lambda: time.time() + seconds))
