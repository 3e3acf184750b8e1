import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.app.site import cache_folder
from deskhand.knowledge.embedder import load_embedder
from deskhand.knowledge.search.dictionary import Dictionary
from deskhand.knowledge.search.spelling import Speller


def speller(language, names, prose=()):
    return Speller(names, prose, Dictionary(language, load_embedder(cache_folder())))


ENGLISH = speller(
    "en",
    ["Oak Shelf", "Pine Shelf", "Shell Bowl", "Walking Canes", "Multimeter", "Night Moisturiser"],
)
PORTUGUESE = speller(
    "pt-BR", ["Cartão de Memória", "Faca de Pão"], ["Faça a troca da carga em sua posse."]
)


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("shelv", "shelf"),
        ("Multimetr", "Multimeter"),
        ("nultimeter", "multimeter"),
        ("oakshelf", "oak shelf"),
        ("moisturizer", "moisturiser"),
        ("canoes", "canoes"),
        ("millimeter", "millimeter"),
        ("SKU-shelv-1 [EMAIL_1]", "SKU-shelv-1 [EMAIL_1]"),
    ],
)
def test_typos_are_mended_and_real_words_stay(typed, mended):
    assert ENGLISH.mend(typed) == mended


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("tem cartao?", "tem cartão?"),
        ("tem canga?", "tem canga?"),
        ("catrão", "cartão"),
        ("posso trocar a faca", "posso trocar a faca"),
    ],
)
def test_portuguese_has_its_own_real_words(typed, mended):
    assert PORTUGUESE.mend(typed) == mended


@given(st.text())
def test_any_text_can_be_mended_and_keeps_its_digits(text):
    assert [c for c in PORTUGUESE.mend(text) if c.isdecimal()] == [c for c in text if c.isdecimal()]
