"""The parsers give the same result wherever their input splits."""

import json
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from deskhand.agents.models.chat.sse import Event, EventDecoder
from deskhand.agents.models.chat.tool_calls import ToolCallAssembler
from deskhand.agents.models.visible_text import VisibleText, mend_surrogates

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


def splits(whole):
    cuts = st.lists(st.integers(0, len(whole)), max_size=20)
    return cuts.map(lambda at: [whole[a:b] for a, b in pairwise([0, *sorted(at), len(whole)])])


def texts_of(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=6).map("".join)


@seeded
@given(
    st.lists(st.tuples(texts_of("a", "é", "😀", "\u2028", "\n", ":"), st.booleans()), max_size=4),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.data(),
)
def test_events_survive_any_split(sent, line_end, data):
    events = [Event(json.dumps(text, ensure_ascii=False).encode(), bad) for text, bad in sent]
    lines = []
    for event in events:
        lines += [b"event: error" if event.is_error else b": hi", b"data: " + event.data, b""]
    decoder = EventDecoder()
    reads = data.draw(splits(line_end.encode().join(lines)))
    assert [event for read in reads for event in decoder.feed(read)] + decoder.finish() == events


@seeded
@given(
    st.lists(
        st.tuples(
            texts_of("a", " ", "<", ">", "<thin ", "é", "\ud83d\ude00", "\ud83d "),
            st.sampled_from(["think", "thinking", "thought"]),
            texts_of("secret", "<", "</", "</thin", "<think>"),
        ),
        max_size=3,
    ),
    texts_of("a", "<", "<th"),
    st.data(),
)
def test_only_text_outside_reasoning_shows_after_any_split(blocks, last, data):
    raw = "".join(f"{shown}<{tag}>{hidden}</{tag}>" for shown, tag, hidden in blocks) + last
    visible = VisibleText()
    seen = "".join(map(visible.feed, data.draw(splits(raw)))) + visible.finish()
    assert seen == mend_surrogates("".join(shown for shown, _, _ in blocks) + last).lstrip()


@seeded
@given(
    st.lists(texts_of("a", "{", "}", '"', " "), min_size=1, max_size=3),
    st.sampled_from(["index", "id"]),
    st.data(),
)
def test_calls_survive_any_split_and_interleaving(queries, told_apart_by, data):
    arguments = [json.dumps({"filter": {"query": query}}) for query in queries]
    fragments = [data.draw(splits(text)) for text in arguments]
    turns = [number for number, pieces in enumerate(fragments) for _ in pieces]
    assembler = ToolCallAssembler()
    for number in range(len(queries)):
        assembler.add({told_apart_by: number + 1, "function": {"name": "look_up"}})
    for number in data.draw(st.permutations(turns)):
        function = {"arguments": fragments[number].pop(0)}
        assembler.add({told_apart_by: number + 1, "function": function})
    assert [part.args for part in assembler.parts()] == arguments
