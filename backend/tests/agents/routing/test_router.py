"""The classifier by itself."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.agents.routing import neighbours
from deskhand.agents.routing.examples import Example, examples_in_every_language
from deskhand.agents.routing.letters import Letters, plain
from deskhand.agents.routing.router import Router
from deskhand.agents.specialists import CART, INTENTS
from deskhand.agents.team.roster import Team
from deskhand.app.routing import business_router, router_trained_on
from deskhand.app.site import cache_folder
from deskhand.knowledge.embedder import load_embedder

HELD_OUT = tomllib.loads(Path(__file__).with_name("held_out.toml").read_text("utf-8"))
TWO = [Example("book an appointment", "booking"), Example("wholesale prices", "trade")]


@pytest.fixture
def learn(tmp_path):
    return lambda examples: Router(examples, {}, load_embedder(cache_folder()), tmp_path)


@pytest.fixture(scope="module")
def built_in(tmp_path_factory):
    return business_router(tmp_path_factory.mktemp("empty"), Team())


def test_every_built_in_intent_has_a_specialist():
    learned = {example.intent for example in examples_in_every_language()}
    assert learned == set(INTENTS) - {CART}  # That one is read by its wording.


def test_votes_are_the_same_when_there_are_too_many_examples_to_tabulate(
    built_in, monkeypatch, tmp_path
):
    monkeypatch.setattr(neighbours, "_MOST_TABULATED", 0)
    untabulated = business_router(tmp_path, Team())
    for text, *_ in HELD_OUT.values():
        assert untabulated.votes(text) == pytest.approx(built_in.votes(text), abs=1e-4)


def test_unseen_messages_are_routed_and_confidence_tells_how_well(built_in):
    learned = {plain(example.text) for example in built_in.examples}
    assert not learned & {plain(text) for texts in HELD_OUT.values() for text in texts}
    routes = [(built_in.route(text), goal) for goal, texts in HELD_OUT.items() for text in texts]
    right = [goal in (route.specialist, route.intent) for route, goal in routes]
    sure = [ok for ok, (route, _) in zip(right, routes, strict=True) if route.confidence >= 0.7]
    assert sum(right) / len(right) > 0.88
    assert sum(sure) / len(sure) > 0.95
    assert len(sure) / len(right) > 0.7


def test_one_example_of_each_of_two_intents_is_enough(learn):
    router = learn(TWO)
    near, far = (
        router.route("I'd like to book an appointment, please"),
        router.route("is Pluto a planet"),
    )
    assert (near.intent, near.confidence > 0.7) == ("booking", True)
    assert far.confidence < 0.3


def test_typos_are_mended_towards_the_examples(tmp_path):
    (tmp_path / "own.csv").write_text("text,intent\nappointment,booking\nwholesale,trade\n")
    router = router_trained_on(tmp_path / "own.csv", "en")
    assert router.route("wholseale") == router.route("wholesale")


def test_repeated_rows_change_nothing(learn):
    assert learn(TWO * 50).route("bulk prices") == learn(TWO).route("bulk prices")


def test_a_phrase_given_two_intents_gets_even_odds(learn):
    route = learn([*TWO, Example("book an appointment", "trade")]).route("book an appointment")
    assert 0.4 < route.confidence < 0.6


def test_labels_that_mean_nothing_earn_no_confidence(learn):
    texts = [text for texts in HELD_OUT.values() for text in texts]
    router = learn([Example(text, "abc"[n % 3]) for n, text in enumerate(texts[::2])])
    assert sum(router.route(text).confidence >= 0.7 for text in texts[1::2]) <= 2


@pytest.mark.parametrize(
    "text", ["", " ", "?", "😀", "zxq vbnk", pytest.param("word " * 100_000, id="long")]
)
def test_nonsense_is_no_question_for_the_shop(built_in, learn, text):
    route = built_in.route(text)
    assert route.specialist == "general" or route.confidence < 0.7
    assert learn(TWO).route(text).confidence < 0.5


def test_evidence_multiplies_the_odds(learn):
    router = learn(TWO)
    votes = router.votes("wholesale prices")
    assert [route.intent for route in router.rank(votes, {})] == ["trade", "booking"]
    assert router.rank(votes, {"booking": 1e9})[0].confidence == 1


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-9], lambda b: b[:200] + b[201:]])
def test_a_damaged_cache_is_made_again(learn, tmp_path, damage):
    before = learn(TWO).route("bulk prices")
    whole = {path: len(path.read_bytes()) for path in tmp_path.glob("trained/*")}
    for path in whole:
        path.write_bytes(damage(path.read_bytes()))
    assert learn(TWO).route("bulk prices") == before
    assert {path: len(path.read_bytes()) for path in tmp_path.glob("trained/*")} == whole != {}


def test_a_cache_that_cannot_be_written_is_done_without(learn, tmp_path):
    (tmp_path / "trained").write_text("a file, where the folder should be")
    assert learn(TWO).route("bulk prices").intent == "trade"


def test_a_few_own_phrases_win_against_the_built_in_ones(tmp_path):
    (tmp_path / "intents.csv").write_text(
        "text,intent\ndo you offer gift wrapping,wrapping\nwrap it as a present,wrapping\n"
        "I want my money back,human\nwhere is my cake,order_status\n"
    )
    router = business_router(tmp_path, Team())
    expected = {
        "can you gift wrap this?": ("help", "wrapping"),
        "I want my money back": ("general", "human"),
        "where's my cake?": ("orders", "order_status"),
        "what is your refund policy": ("help", "help"),
        "I need a gift for my aunt": ("products", "product_search"),
    }
    routes = {text: router.route(text) for text in expected}
    assert {text: (r.specialist, r.intent) for text, r in routes.items()} == expected
    assert all(route.confidence >= 0.7 for route in routes.values())


@given(st.lists(st.text(max_size=30), min_size=1, max_size=5))
def test_any_text_is_most_like_itself(texts):
    cosines = Letters(texts).to_each(texts[0])
    assert cosines[0] == pytest.approx(1, abs=1e-4)
    assert 0 <= cosines.min() <= cosines.max() < 1.0001
