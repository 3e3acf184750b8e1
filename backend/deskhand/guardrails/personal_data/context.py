"""What the words around a number say that it is, in English or Portuguese."""

import re

CURRENCY = r" ?(?:(?:dollars|bucks|euros|pounds|reais)\b|[$€£])"

_REACH = 40
_REFERENCE = re.compile(
    r"(?:order|purchase|tracking|parcel|package|shipment|sku|item|product|model|part|serial|imei"
    r"|barcode|ean|upc|gtin|isbn|invoice|receipt|ticket|\bref|reference|\bpo|\brma|\bzip|postcode"
    r"|postal|pedido|compra|encomenda|rastreio|rastreamento|produto|modelo|barras|fiscal"
    r"|protocolo|refer[eê]ncia|\bcep)s?"
    r"(?:\W{1,3}(?:numbers?|num|n[or]?\.?|id|code|is|was|are|n[uú]mero|c[oó]digo|[eé]|o|de))*"
    r"[^\w,.;!?]{0,3}$",
    re.IGNORECASE,
)
_CODE_SIGN = re.compile(r"(?:#\s?|\w[-/=_])$")


def talk_of(words: str) -> re.Pattern[str]:
    """Matches the words alone, or with a number written right against them."""
    return re.compile(rf"\b(?:{words})(?![^\W\d])", re.IGNORECASE)


def before(text: str, position: int) -> str:
    return text[max(0, position - _REACH) : position]


def after(text: str, position: int) -> str:
    return text[position : position + _REACH]


def names_a_reference(lead: str) -> bool:
    """Whether it ends in words such as "order number is" or "SKU:"."""
    return _REFERENCE.search(lead) is not None


def opens_a_reference(lead: str) -> bool:
    """Likewise, or in a weaker sign: "#", or the first part of a code or link."""
    return _CODE_SIGN.search(lead) is not None or names_a_reference(lead)
