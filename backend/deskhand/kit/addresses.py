"""Addresses, as a form or a setting gives them."""

from typing import Annotated

from pydantic import StringConstraints

THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]")

# With a question mark, it could hold an encoded word that mail reads as other addresses.
_ATOM = r"""[^\s\p{C}@<>()\[\]\\,;:".?]+"""
_PART = rf"{_ATOM}(\.{_ATOM})*"

Email = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=254, pattern=f"^{_PART}@{_PART}$"),
]
