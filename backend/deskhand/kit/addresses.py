"""An email address, as a form or a setting gives it."""

from typing import Annotated

from pydantic import StringConstraints

# With a question mark, it could hold an encoded word that mail reads as other addresses.
_ATOM = r"""[^\s\p{C}@<>()\[\]\\,;:".?]+"""
_PART = rf"{_ATOM}(\.{_ATOM})*"

Email = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=254, pattern=f"^{_PART}@{_PART}$"),
]
