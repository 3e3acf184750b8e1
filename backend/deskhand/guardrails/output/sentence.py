"""A sentence of a reply, as a shopper would read it, and the products that it is about."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.addresses import without_addresses
from deskhand.guardrails.output.amounts import Amount, amounts_in
from deskhand.guardrails.output.descriptions import described_in
from deskhand.guardrails.output.evidence import Evidence, Facts, OrderFacts, Subject, distinct
from deskhand.guardrails.output.figures import loose_figures
from deskhand.guardrails.output.reading import as_read, in_digits, stands_in, words_of
from deskhand.guardrails.output.tables import cells_of, row_as_prose
from deskhand.guardrails.personal_data import Span, find_personal_data

NAME = "§"
LEAD = 80
"""How far from a claim the words that qualify it are looked for."""

# A list item, a label such as "Price:", or a figure with nothing before it.
_LEANS_BACK = re.compile(
    rf"{cue('leans_back').pattern}|^\s*[-+•]|^[\w ]{{1,20}}:|^\W*(?:R?\$|\d+ )", re.IGNORECASE
)
_MAY_BE_PERSONAL = re.compile(r"@|\d(?:\W{0,3}\d){6}|\b(?:dot|arroba|ponto)\b|[(\[{]at\b", re.I)
_QUOTE_BREAK = re.compile(r"[:;|](?!\d)")
_QUOTED_WORDS = 3


class Sentence:
    def __init__(
        self,
        written: str,
        evidence: Evidence,
        earlier: Sequence["Sentence"] = (),
        question: "Sentence | None" = None,
    ) -> None:
        self.written = written
        self.evidence = evidence
        self.earlier = earlier
        self.question = question
        above = earlier[-1] if earlier else None
        self.is_row = written.lstrip().startswith("|") or " | " in written
        self._header: str | None = None
        if self.is_row and above and above.is_row:
            self._header = above._header or above.written

    @cached_property
    def text(self) -> str:
        return as_read(self.written)

    @cached_property
    def prose(self) -> str:
        """With numbers in digits and each name as "§": a "$10 Voucher" is no claim."""
        text, pieces, done = self._worded, [], 0
        for name in self._names:
            pieces += [text[done : name.start], NAME]
            done = name.end
        return in_digits("".join([*pieces, text[done:]]))

    @cached_property
    def subjects(self) -> list[Subject]:
        """Where `prose` names products."""
        places = [match.span() for match in re.finditer(NAME, self.prose)]
        return [Subject(*at, name.facts) for at, name in zip(places, self._names, strict=True)]

    @cached_property
    def money(self) -> list[Amount]:
        """What its wording shows to be money."""
        return list(amounts_in(self.prose))

    @cached_property
    def amounts(self) -> list[Amount]:
        """Its money, and every number that nothing else accounts for."""
        named = [subject.facts for subject in self.subjects]
        loose = loose_figures(self.prose, self.money, self.evidence, named)
        return sorted([*self.money, *loose], key=lambda amount: amount.start)

    @cached_property
    def personal_data(self) -> list[tuple[Span, str]]:
        """Each with how it is written."""
        text, language = self.text, self.evidence.business.language
        spans = find_personal_data(text, language) if _MAY_BE_PERSONAL.search(text) else []
        return [(span, text[span.start : span.end]) for span in spans]

    @cached_property
    def orders(self) -> list[OrderFacts]:
        """Those that it names."""
        return [order for key, order in self.evidence.orders.items() if stands_in(key, self.text)]

    @cached_property
    def leans_back(self) -> bool:
        lead = self.prose.partition(NAME)[0]
        is_label = self.subjects and (self.is_row or not re.search(r"\w\w", lead) or ":" in lead)
        return not is_label and _LEANS_BACK.search(lead) is not None

    @cached_property
    def carried(self) -> list[Facts]:
        """The products named last, here or by the shopper, if this sentence goes on about them."""
        if not self.leans_back:
            return []
        if cue("several").search(self.prose) or len(self.amounts) > 1:
            return self.named_earlier
        return next(([s.facts for s in e.subjects] for e in self._backwards if e.subjects), [])

    @cached_property
    def named_earlier(self) -> list[Facts]:
        return distinct([subject.facts for e in self._backwards for subject in e.subjects])

    @property
    def previous(self) -> str:
        """The sentence before, or else the shopper's question."""
        return next((sentence.prose for sentence in self._backwards), "")

    def lead(self, position: int, since: int = 0) -> str:
        return self.prose[max(since, position - LEAD) : position]

    def clause(self, start: int, end: int) -> tuple[int, int]:
        """The bounds of the clause around a claim."""
        starts, ends = self._breaks
        before, after = bisect_right(ends, start), bisect_left(starts, end)
        opening = ends[before - 1] if before else 0
        return opening, starts[after] if starts[after:] else len(self.prose)

    def asserts(self, start: int, end: int) -> bool:
        """False in a question, or after "if"."""
        opening, close = self.clause(start, end)
        is_question = self.prose[close - 2 : close].rstrip().endswith("?")
        return not (is_question or cue("supposed").search(self.prose, opening, start))

    def denies(self, start: int, end: int) -> bool:
        return cue("negated").search(self.prose, self.clause(start, end)[0], end) is not None

    def affirms(self, start: int, end: int) -> bool:
        return self.asserts(start, end) and not self.denies(start, end)

    def quotes(self, start: int, end: int) -> bool:
        """Whether a source has this claim word for word, with the words on either side of it."""
        before = _QUOTE_BREAK.split(self._restored(max(0, start - LEAD), start))[-1]
        after = _QUOTE_BREAK.split(self._restored(end, end + LEAD))[0]
        claim = words_of(self._restored(start, end))
        words = [*words_of(before)[-_QUOTED_WORDS:], *claim, *words_of(after)[:_QUOTED_WORDS]]
        if len(words) - len(claim) >= _QUOTED_WORDS:
            return any(f" {' '.join(words)} " in s.wording for s in self.evidence.shops_own)
        is_phrase = sum(map(str.isalpha, words)) > 1
        return is_phrase and any(tuple(words) in s.phrases for s in self.evidence.shops_own)

    @cached_property
    def _worded(self) -> str:
        text = without_addresses(self.text)
        if not self.is_row:
            return text
        if self._header:
            return row_as_prose(cells_of(text), cells_of(as_read(self._header)), self._is_named)
        # A heading such as "In stock" claims nothing.
        cells = cells_of(text)
        is_heading = not any(map(self._is_named, cells))
        return "; ".join(c for c in cells if not is_heading or any(map(str.isdigit, in_digits(c))))

    @cached_property
    def _names(self) -> list[Subject]:
        """In a reply, a description that fits one product stands for its name."""
        names = self._proper_names
        if self.question is None:
            return names
        earlier = distinct([name.facts for e in self._backwards for name in e._proper_names])
        described = described_in(self._worded, names, self.evidence, earlier)
        return sorted([*names, *described], key=lambda name: name.start)

    @cached_property
    def _proper_names(self) -> list[Subject]:
        return self.evidence.subjects_in(self._worded)

    @cached_property
    def _breaks(self) -> tuple[list[int], list[int]]:
        breaks = list(cue("clause_break").finditer(self.prose))
        return [match.start() for match in breaks], [match.end() for match in breaks]

    @property
    def _backwards(self) -> list["Sentence"]:
        return [*reversed(self.earlier), *filter(None, [self.question])]

    def _is_named(self, cell: str) -> bool:
        return bool(self.evidence.subjects_in(cell))

    def _restored(self, start: int, end: int) -> str:
        names = iter(self._names[self.prose.count(NAME, 0, start) :])
        spelled = (in_digits(self._worded[name.start : name.end]) for name in names)
        return re.sub(NAME, lambda _: next(spelled), self.prose[start:end])
