"""Keeps the cycle collector out of a start's way, where it took a quarter of the time."""

import atexit
import gc

# Not off altogether: reading web pages leaves cycles behind, and there may be thousands.
_NEW_OBJECTS_WHILE_LOADING = 400_000
# At the default of 700, a live run's objects are gone through again and again before it ends.
_NEW_OBJECTS_WHILE_SERVING = 20_000


def collect_rarely() -> None:
    """Nearly all that a process makes while it loads lives as long as it does."""
    gc.set_threshold(_NEW_OBJECTS_WHILE_LOADING)
    # Or the interpreter would go through all of it several times more on its way out.
    atexit.register(gc.freeze)


def collect_as_usual() -> None:
    """But only among what is made from now on."""
    gc.freeze()
    gc.set_threshold(_NEW_OBJECTS_WHILE_SERVING)
