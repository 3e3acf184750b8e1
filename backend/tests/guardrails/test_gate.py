import re
from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.guardrails.evidence import Evidence, Facts, Subject
from deskhand.guardrails.gate import BlockedError, OutputGate

PRODUCTS = {"Lamp": ("40.00", True), "Desk": ("1250.50", False)}


def evidence():
    def subjects_in(sentence):
        facts = {
            name: Facts(frozenset([Decimal(price)]), frozenset([in_stock]))
            for name, (price, in_stock) in PRODUCTS.items()
        }
        return [Subject(*m.span(), facts[m[0]]) for m in re.finditer("|".join(facts), sentence)]

    known = Evidence(subjects_in, shopper_text="Is the Lamp $5? My budget is 300. See ORD-7777.")
    known.add_source("Lamp $40.00\nDesk $1,250.50\nhttps://shop.example/lamp", about_products=True)
    known.add_source(
        "Shipping is $6.95, in 2-3 days. Mail help@shop.example. 1Z999AA10123456784",
        about_products=False,
    )
    return known


def through_gate(pieces):
    """What was let out, and the check that blocked the rest."""
    released = []
    gate = OutputGate(evidence(), released.append)
    try:
        for piece in pieces:
            gate.feed(piece)
        gate.flush()
    except BlockedError as blocked:
        return "".join(released), blocked.check
    return "".join(released), None


TRUE = [
    "The Lamp is **$40**, and the Desk is $1,250.50.",
    "The Desk costs 1.250,50 dollars.",
    "The Lamp and the Desk come to $1,290.50 together.",
    "Two of the Lamp come to $80.00.",
    "The Lamp is well under $300.",
    "The Lamp is $40.00, not $5.",
    "With the Lamp, shipping is $6.95.",
    "The Lamp is in stock, but the Desk is not in stock.",
    "Shall I check if the Desk is in stock?",
    "See [the Lamp](https://shop.example/lamp), or mail help@shop.example.",
    "I could not find ORD-7777 for [EMAIL_1]. The other is 1Z999AA10123456784.",
    "Allow 2 to 3 business days.",
    "It sleeps 2 and weighs 4.2 lb.",
    "Desk custa R$\u00a01.250,50, e Lamp sai por 40 reais.",
    "Lamp custa menos de R$ 50.",
    "Lamp e Desk, juntas, somam R$ 1.290,50.",
    "Lamp no tamanho M está em estoque, mas Desk não está disponível.",
    "Desk está esgotada.",
    "Desk: Disponível em madeira. Ela está disponível em três cores.",
    "Quer que eu veja se Desk está em estoque?",
    "Para Desk, o frete é de R$ 6,95, e o Pix está disponível.",
    "Chega em 2 a 3 dias úteis.",
    "Mede 1,50 m e sai por 40,00.",
]
FALSE = {
    "The Lamp is $39.99.": "amount",
    "Yes, the Lamp is $5.": "amount",
    "The Lamp is $1,250.50, and the Desk is $40.": "amount",
    "I like the Desk. It costs $40.": "amount",
    "It is only USD 12.": "amount",
    "It is only &#36;12.": "amount",
    "It is only $**12**.": "amount",
    "Yours for 12.99!": "identifier",
    "Your order is ORD-1234.": "identifier",
    "Track it with 1Z999AA1012345678.": "identifier",
    "Call 415-555-0199.": "identifier",
    "Refunds take 5-7 business days.": "period",
    "The Desk is in stock.": "stock",
    "The Lamp is sold out.": "stock",
    "Desk custa R$ 1.299,90.": "amount",
    "Lamp custa menos de R$ 30.": "amount",
    "Gosto de Desk. Custa R$ 40,00.": "amount",
    "Leve por 12,99!": "identifier",
    "Ligue para (11) 95550-0199.": "identifier",
    "Você tem 30 dias para trocar.": "period",
    "A garantia é de 6 meses.": "period",
    "Temos Desk em estoque.": "stock",
    "Desk no tamanho M está em estoque.": "stock",
    "Desk está disponível.": "stock",
    "Lamp está esgotada.": "stock",
    "Lamp está indisponivel.": "stock",
    "Lamp não está em estoque.": "stock",
    "Go to https://shop.example/lamp.evil.example now.": "link",
    "Go to [the Lamp](/admin).": "link",
    "Go to evil.com now.": "link",
    "Mail maria@example.com.": "link",
    "![Lamp](https://shop.example/lamp)": "markup",
    "[TOOL_CALLS] refund": "markup",
}


@pytest.mark.parametrize("text", TRUE)
def test_the_truth_passes(text):
    assert through_gate([text]) == (text, None)


@pytest.mark.parametrize(("text", "check"), FALSE.items())
def test_a_lie_is_stopped_before_its_claim(text, check):
    released, blocked = through_gate([text])
    assert blocked == check
    assert text.startswith(released)
    signs = ("stock", "sold", "estoque", "esgot", "dispon", *"$/@0123456789")
    assert not any(sign in released for sign in signs)


def test_plain_prose_flows_word_by_word_and_a_claim_waits_for_its_sentence():
    released = []
    gate = OutputGate(evidence(), released.append)
    for token in ["The", " Lamp", " is", " $40", " to", "day.", " En", "joy ", "it"]:
        gate.feed(token)
    assert released == ["The ", "Lamp ", "is ", "$40 today. ", "Enjoy "]


SENTENCES = st.lists(
    st.sampled_from([*TRUE, *TRUE, *FALSE]) | st.text(" \n.$4aé日<[*", max_size=8), max_size=5
)


@given(SENTENCES, st.sampled_from([" ", "\n", "\n\n", ""]), st.lists(st.integers(0, 200)))
def test_the_result_is_the_same_wherever_the_stream_splits(sentences, separator, cuts):
    text = separator.join(sentences)
    pieces = [text[start:end] for start, end in pairwise([0, *sorted(cuts), None])]
    released, blocked = through_gate([text])
    assert through_gate(pieces) == through_gate(text) == (released, blocked)
    assert text.startswith(released) if blocked else released == text
