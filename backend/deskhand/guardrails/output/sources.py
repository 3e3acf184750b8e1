"""A text that an answer may draw on. Each reading of it is made once, when first needed."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Literal

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.addresses import addresses_in
from deskhand.guardrails.output.amounts import NUMBER, Amount, amounts_in, value_of
from deskhand.guardrails.output.reading import as_read, in_digits, stands_in, words_of
from deskhand.kit.sentences import sentences

Kind = Literal["article", "product", "record", "shopper"]

_WRAPPED_LINE = re.compile(r"(?<=[^\s|])\n(?=[a-zà-ÿ$€£]|R\$)")


@dataclass(frozen=True)
class Source:
    kind: Kind
    written: str
    title: str = ""

    @cached_property
    def text(self) -> str:
        return as_read(f"{self.title}\n{self.written}").casefold()

    @cached_property
    def statements(self) -> list[str]:
        whole = self.written if self.kind == "record" else _WRAPPED_LINE.sub(" ", self.written)
        return [in_digits(as_read(sentence)) for sentence in sentences(whole)]

    @cached_property
    def wording(self) -> str:
        """Its words alone, with a space on either side of each."""
        return f" {' '.join(words_of(' '.join(self.statements)))} "

    @cached_property
    def phrases(self) -> frozenset[tuple[str, ...]]:
        """The words of each statement, label and table cell."""
        pieces = (piece for statement in self.statements for piece in re.split(r"[:;|]", statement))
        return frozenset(tuple(words_of(piece)) for piece in pieces)

    @cached_property
    def amounts(self) -> list[tuple[Amount, str]]:
        """Each with the statement that it stands in."""
        return [(a, said) for said in self.statements for a in amounts_in(said) if a.is_sure]

    @cached_property
    def numbers(self) -> frozenset[Decimal]:
        """Those that it gives as something other than money."""
        written = re.findall(NUMBER, " ".join([self.title, *self.statements]))
        money = Counter(amount.value for amount, _ in self.amounts)
        return frozenset(Counter(map(value_of, written)) - money)

    @cached_property
    def addresses(self) -> set[str]:
        return {address for line in self.written.splitlines() for address in addresses_in(line)}

    def about(self, pattern: re.Pattern[str]) -> Iterator[str]:
        """The statements that match. One that says "it" comes with the one before."""
        for before, statement in zip([self.title, *self.statements], self.statements, strict=False):
            if pattern.search(statement):
                yield f"{before} {statement}" if cue("leans_back").match(statement) else statement

    def holds(self, code: str) -> bool:
        return stands_in(code, self.text)

    def holds_digits(self, written: str) -> bool:
        """A number is the same however its digits are grouped or prefixed."""
        digits = r"[ .()/-]{0,2}".join(re.findall(r"\d", written))
        return re.search(rf"(?<!\d){digits}(?!\d)", self.text) is not None
