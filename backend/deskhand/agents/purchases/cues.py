"""The patterns of `cues.toml`, for one language."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from babel import Locale

from deskhand.business.grammar import fold, lenient_pattern

UNITS = ("day", "week", "month", "year")


class Cues:
    def __init__(self, language: str) -> None:
        written = tomllib.loads((files(__package__) / "cues.toml").read_text("utf-8"))[language]
        self.locale = Locale.parse(language, sep="-")
        months = self.locale.months["format"]["wide"]
        self._months = {fold(name)[:3]: number for number, name in months.items()}
        self.not_goods = frozenset(fold(written.pop("not_goods")).split())
        self._written: dict[str, str] = {
            name: pattern.replace("MONTH", "|".join(months.values())).replace(
                "UNIT", "|".join(written[unit] for unit in UNITS)
            )
            for name, pattern in written.items()
        }
        self.pattern = cache(self._pattern)

    def month_number(self, said: str) -> int:
        return int(said) if said.isdecimal() else self._months[fold(said)[:3]]

    def says(self, name: str, text: str) -> bool:
        return self.pattern(name).search(text) is not None

    def _pattern(self, name: str, form: str = "{}") -> re.Pattern[str]:
        return lenient_pattern(form.format(self._written[name]))


cues_of = cache(Cues)
