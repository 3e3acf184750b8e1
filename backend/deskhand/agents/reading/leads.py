"""Tells what comes just before a place in a message."""

import re

# No cue looks further back than this, which keeps a long message quick to read.
_REACH = 80


def follows(cue: re.Pattern[str], text: str, position: int) -> bool:
    return cue.search(text, max(0, position - _REACH), position) is not None
