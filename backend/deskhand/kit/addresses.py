"""An email address, as a form or a setting gives it."""

from typing import Annotated

from pydantic import StringConstraints

_PART = r"""[^\s\p{C}@<>()\[\]\\,;:"]+"""

Email = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=254, pattern=f"^{_PART}@{_PART}$"),
]
