"""Each language's data fills the same places, and reads its own words and numbers."""

import string
import tomllib
import unicodedata
from decimal import Decimal
from importlib.resources import files

import pytest
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from deskhand.business.bounds import bounds_in
from deskhand.business.vocabulary import vocabulary_of

LANGUAGES = ("en", "pt-BR")
PORTUGUESE = vocabulary_of("pt-BR")


def both_languages(folder):
    texts = ((files("deskhand") / folder / f"{name}.toml").read_text("utf-8") for name in LANGUAGES)
    return [tomllib.loads(text) for text in texts]


def placeholders_by_phrase(language):
    folder = files("deskhand") / "business/phrases"
    return {
        (group, key): {field for _, field, _, _ in string.Formatter().parse(phrase) if field}
        for file in folder.iterdir()
        if file.name.endswith(f"{language}.toml")
        for group, phrases in tomllib.loads(file.read_text("utf-8")).items()
        for key, phrase in phrases.items()
        if group != "option"  # English needs no translation of a catalogue's column names.
    }


def test_every_phrase_is_translated_with_the_same_placeholders():
    assert placeholders_by_phrase("pt-BR") == placeholders_by_phrase("en")


def test_every_list_and_cue_is_translated():
    english, portuguese = both_languages("business/words")
    assert portuguese.keys() == english.keys()
    assert portuguese["grammar"].keys() == english["grammar"].keys()
    assert portuguese["cues"].keys() >= english["cues"].keys()
    english, portuguese = both_languages("guardrails/cues")
    assert portuguese.keys() == english.keys()


@pytest.mark.parametrize(
    "forms",
    [
        "cartão cartao cartões CARTOES",
        "calça calca calças",
        "anel anéis",
        "lençol lençóis",
        "infantil infantis",
        "colar colares",
        "mês meses",
        "batom batons",
        "cão cães cachorro",
        f"ração {unicodedata.normalize('NFD', 'rações')}",
    ],
)
def test_forms_of_one_noun_meet(forms):
    words = PORTUGUESE.words(forms)
    assert len(words) == len(forms.split())
    assert len({(word.term, word.noun) for word in words}) == 1


@pytest.mark.parametrize("pair", ["bolsa bolso", "pasta pasto", "camisa camiseta", "barra barro"])
def test_different_nouns_stay_apart(pair):
    one, other = PORTUGUESE.words(pair)
    assert one.noun != other.noun


@pytest.mark.parametrize(
    "forms", ["preto preta pretos pretas", "instalação instalacoes instalam", "dobrável dobra"]
)
def test_forms_of_one_word_are_one_term(forms):
    assert len(PORTUGUESE.terms(forms)) == 1


def test_lacking_a_thing_is_one_term_and_not_the_thing():
    lacking = PORTUGUESE.terms("sem glúten; Não contém gluten; zero glúten")
    assert len(lacking) == 1
    assert lacking != PORTUGUESE.terms("glúten")


@given(st.decimals(0, 10**8, places=2), st.sampled_from(LANGUAGES))
def test_money_is_read_back_as_it_is_written(amount, language):
    currency = {"en": "USD", "pt-BR": "BRL"}[language]
    written = format_currency(amount, currency, locale=language.replace("-", "_"))
    vocabulary = vocabulary_of(language)
    assert vocabulary.grammar.number(vocabulary.cue("price_alone").fullmatch(written)[1]) == amount


@pytest.mark.parametrize(
    ("text", "amount"), [("200 reais", 200), ("R$199.90", "199.9"), ("1,5 mil reais", 1500)]
)
def test_money_as_shoppers_type_it(text, amount):
    written = PORTUGUESE.cue("price_alone").fullmatch(text)[1]
    assert PORTUGUESE.grammar.number(written) == Decimal(amount)


@given(st.text("0123456789.,²٣ R$milkg'é\u0301seao-", max_size=30), st.sampled_from(LANGUAGES))
def test_any_text_can_be_read(text, language):
    vocabulary = vocabulary_of(language)
    text = f"até under {text} kg"
    words = vocabulary.words(text)
    assert all(word.term and text[word.start : word.end] == word.text for word in words)
    assert all(bound.limit.size >= 0 for bound in bounds_in(text, words, vocabulary))
    amounts = vocabulary.cue("amount").findall(text)
    assert all(vocabulary.grammar.number(amount) >= 0 for amount in amounts)
