import math
import time
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from deskhand.kit.rates import CountsInMemory, per_minute


@settings(max_examples=200)
@given(st.integers(1, 4), st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 40))))
def test_any_minute_admits_exactly_its_share(most, tries):
    counts, admitted, now = CountsInMemory(), [], 0.5
    with patch.object(time, "time", lambda: now):
        for key, pause in tries:
            now += pause
            recent = [at for by, at in admitted if by == key and at > now - 60]
            wait = math.ceil(recent[0] + 60 - now) if len(recent) == most else 0
            assert counts.wait(per_minute(most), key) == wait
            assert counts.take(per_minute(most), key) == wait
            admitted += [] if wait else [(key, now)]


def test_only_the_last_minutes_visitors_are_remembered():
    counts, now = CountsInMemory(), 0
    with patch.object(time, "time", lambda: now):
        for now in range(1000):
            counts.take(per_minute(100), "a regular")
            counts.take(per_minute(100), f"visitor {now}")
    assert len(counts) == 61
