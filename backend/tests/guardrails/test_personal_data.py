import pytest
from hypothesis import given
from hypothesis import strategies as st
from stdnum import luhn

from deskhand.guardrails.personal_data import find_personal_data, redact
from deskhand.guardrails.placeholders import Placeholders

FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


def seen(typed, language="en"):
    return redact(typed, Placeholders(), language)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("I'm Ana.O'Neil+shop@mail.example.co.uk.", "I'm [EMAIL_1]."),
        ("a@example.com, b@example.com, A@example.com", "[EMAIL_1], [EMAIL_2], [EMAIL_1]"),
        ("ORD-1001...a@example.com -b@example.com", "ORD-1001...[EMAIL_1] -[EMAIL_2]"),
        ("ana＠example．com or a\u200bna@example.com", "[EMAIL_1] or [EMAIL_1]"),
        ("ana (at) example (dot) com, ana @ example.com", "[EMAIL_1], [EMAIL_1]"),
        ("my email is ana at example dot com", "my email is [EMAIL_1]"),
        ("é ana arroba example ponto com ponto br", "é [EMAIL_1]"),
        ("call 4155550132 or (415) 555-0133", "call [PHONE_1] or [PHONE_2]"),
        ("415.555.0132 or +1 415 555 0132", "[PHONE_1] or [PHONE_1]"),
        ("it's +44 20 7946 0958 2 days a week", "it's [PHONE_1] 2 days a week"),
        ("the phone on my order is 415-555-2671", "the phone on my order is [PHONE_1]"),
        ("Springfield IL 62704 217-555-0143 x12", "Springfield IL 62704 [PHONE_1]"),
        ("020 7946 0958 and 06 39 98 12 34", "[PHONE_1] and [PHONE_2]"),
        ("tel: 555 0132", "tel: [PHONE_1]"),
        ("555 0132 (home)", "[PHONE_1] (home)"),
        ("4 1 5 5 5 5 0 1 3 2", "[PHONE_1]"),
        ("(11) 98765-4321, 21 3456-7890", "[PHONE_1], [PHONE_2]"),
        ("meu zap é 11987654321", "meu zap é [PHONE_1]"),
        ("378282246310005", "[CARD]"),
        ("The card for this order is 4111 1111 1111 1111", "The card for this order is [CARD]"),
        ("card #4111111111111111, SSN #123-45-6789", "card #[CARD], SSN #[SSN]"),
        ("order 2001 4111 1111 1111 1111", "order 2001 [CARD]"),
        ("4111 1111 1111 1111 5555 5555 5555 4444", "[CARD] [CARD]"),
        ("4111/1111/1111/1111 or 4111,1111,1111,1111", "[CARD] or [CARD]"),
        ("I paid with 4111 1111 1111 1112", "I paid with [CARD]"),
        (
            "4111111111111111, and the digits on the back are 737",
            "[CARD], and the digits on the back are [CARD]",
        ),
        ("visa4111111111111111", "visa[CARD]"),
        ("my card is 4111-1111-1111-1112", "my card is [CARD]"),
        ("my card is 4222222222222", "my card is [CARD]"),
        ("4111111111111111 12/29 123 thanks", "[CARD] thanks"),
        ("4111111111111111|12|2029|123", "[CARD]"),
        ("4111 1111 1111 1111 exp 12/29, CVV: 123", "[CARD] exp [CARD], CVV: [CARD]"),
        ("validade 03/2030, cartão 5555555555554444", "validade [CARD], cartão [CARD]"),
        ("the security code is 1234", "the security code is [CARD]"),
        ("4111111111111111, 250 dollars", "[CARD], 250 dollars"),
        ("iban gb82 west 1234 5698 7654 32 then", "iban [IBAN] then"),
        ("refund to GB82 WEST 1234 5698 7654 32 please", "refund to [IBAN] please"),
        ("DE89-3704-0044-0532-0130-00 or BE68539007547034 from May", "[IBAN] or [IBAN] from May"),
        ("IBAN: DE89 3704 0044 0532 0130 01", "IBAN: [IBAN]"),
        ("number 536-22-8726", "number [SSN]"),
        ("ssn 5 3 6 2 2 8 7 2 6", "ssn [SSN]"),
        ("529.982.247-25 e 11.222.333/0001-81", "[CPF] e [CNPJ]"),
        ("cpf52998224725 e CNPJ 11222333000181", "cpf[CPF] e CNPJ [CNPJ]"),
        ("12.ABC.345/01DE-35, CNPJ 12abc34501de35", "[CNPJ], CNPJ [CNPJ]"),
    ],
)
def test_personal_data_is_replaced(typed, expected):
    assert seen(typed) == expected


@pytest.mark.parametrize("language", ["en", "pt-BR"])
@pytest.mark.parametrize(
    "typed",
    [
        "ORD-1001, tracking 1Z999AA10123456784 or AB123456789BR",
        "order 4155550132 for $1,299.99 on 2026-12-31",
        "order #112-3456789-1234567, 112-3456789-1234567",
        "order number is 415-555-0132",
        "purchase 4111111111111111",
        "call me about order 4155550132",
        "my card was charged twice for order 5512345678901",
        "tracking number 9400 1000 0000 0000 0000 00",
        "9400 4111 1111 1111 1111 00",
        "SKU 9009518582030, sizes 7-13, 100-135 cm",
        "is 4006381333931 or 4222222222222 in stock? 0 36000 29145 2",
        "ISBN 0-306-40615-2, part AB-536-22-8726, TX-415-555-0132",
        "product 52998224725, https://shop.example/p/4111111111111111",
        "call me 12.03.2027 or on 2027-03-12 10:30",
        "05-03-2027 14:00, 01 02 2027 1030",
        "a phone 199.99 - 299.99, or a phone 1000-1500 dollars",
        "celular 1.299,00 ou celular R$ 1.000.000",
        "send it to 1200 4th Ave Apt 1504, Seattle WA 98101-2345",
        "call first: 77 Mill Road, Boston MA 02134-1234",
        "Rua das Flores 1234, apto 501, CEP 01310-100, 01310-100",
        "I saw it at example.com, 2 @ 19.99",
        "my coupon expires 12/27, code 1234",
        "my card ending in 4242",
        "my card shows 249.99 249.99 249.99",
        "card statement 2027-03-12 - 2027-04-11",
    ],
)
def test_a_shops_numbers_stay(typed, language):
    assert seen(typed, language) == typed


def test_only_contact_details_are_kept_and_each_resolves_only_as_its_own_kind():
    placeholders = Placeholders()
    redact("a@example.com, call 415-555-0132, 4111111111111111, 536-22-8726", placeholders, "en")
    assert placeholders.values == {"[EMAIL_1]": "a@example.com", "[PHONE_1]": "+14155550132"}
    assert placeholders.resolve("EMAIL", "email_1") == "a@example.com"
    assert placeholders.resolve("EMAIL", "[PHONE_1]") is None


def test_spans_point_into_the_text_as_it_was_written():
    text = "Ol\u200bá! (11) 98765-4321, Ana\u00ad@Example.com"
    found = [(s.kind, text[s.start : s.end], s.value) for s in find_personal_data(text, "pt-BR")]
    assert found == [
        ("PHONE", "(11) 98765-4321", "+5511987654321"),
        ("EMAIL", "Ana\u00ad@Example.com", "ana@example.com"),
    ]


@given(
    start=st.from_regex(r"(4[0-9]|5[1-5])[0-9]{13}", fullmatch=True),
    size=st.sampled_from([1, 2, 4, 8, 16]),
    gap=st.sampled_from([" ", "-", ".", " - ", "\n", "\u00a0", "\u2013", "\u200b"]),
    wide=st.booleans(),
)
def test_a_card_is_masked_however_it_is_spaced(start, size, gap, wide):
    number = start + luhn.calc_check_digit(start)
    written = gap.join(number[at : at + size] for at in range(0, 16, size))
    assert seen(f"use {written.translate(FULL_WIDTH) if wide else written} now") == "use [CARD] now"


@given(st.from_regex(r"[0-9]{4,22}", fullmatch=True), st.sampled_from(["order ", "SKU: ", "#"]))
def test_a_number_that_is_called_a_reference_stays(number, label):
    assert seen(f"where is {label}{number}?") == f"where is {label}{number}?"


PIECES = [
    "4111 ",
    "1111",
    "415-",
    "555",
    "+",
    "(",
    ")",
    " ",
    "\u200b",
    "９",
    "a@b.co",
    "card ",
    "tel ",
]


@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=40).map("".join))
def test_spans_are_in_order_and_apart(text):
    edges = [edge for span in find_personal_data(text, "en") for edge in (span.start, span.end)]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
