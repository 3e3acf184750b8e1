"""The `[guards]` table of `deskhand.toml`."""

from typing import Literal, get_args

from pydantic import BaseModel, field_validator

PersonalData = Literal["card", "email", "phone", "iban", "ssn", "cpf", "cnpj"]
# No card number may be stored, and a guest's order is looked up by their email's placeholder.
_ALWAYS_MASKED = ("card", "email")


class Guards(BaseModel, extra="forbid", frozen=True, str_strip_whitespace=True):
    personal_data: tuple[PersonalData, ...] = get_args(PersonalData)
    jailbreak: bool = True
    blocked_topics: tuple[str, ...] = ()
    custom: tuple[str, ...] = ()
    """Each is `file.py:function` in the business's folder, or `module:function`."""

    @property
    def spared(self) -> frozenset[str]:
        """The kinds of personal data that are left as typed, as placeholders name them."""
        kinds = set(get_args(PersonalData)).difference(self.personal_data, _ALWAYS_MASKED)
        return frozenset(kind.upper() for kind in kinds)

    @field_validator("blocked_topics")
    @classmethod
    def _have_words(cls, topics: tuple[str, ...]) -> tuple[str, ...]:
        if not all(any(map(str.isalnum, topic)) for topic in topics):
            raise ValueError("each topic needs at least one word")
        return topics
