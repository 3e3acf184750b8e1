"""Works out whose price an amount is said to be."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.amounts import Amount
from deskhand.guardrails.output.descriptions import hinted_at
from deskhand.guardrails.output.evidence import Facts, Subject
from deskhand.guardrails.output.sentence import LEAD, Sentence
from deskhand.guardrails.output.variants import chosen_in, fitting

_FEW_WORDS = re.compile(r",(?: [^\W\d]+){1,2} ")


@dataclass(frozen=True)
class PriceClaim:
    sentence: Sentence
    index: int

    @property
    def amount(self) -> Amount:
        return self.sentence.amounts[self.index]

    @property
    def span(self) -> tuple[int, int]:
        return self.amount.start, self.amount.end

    @property
    def previous(self) -> "PriceClaim | None":
        return PriceClaim(self.sentence, self.index - 1) if self.index else None

    @cached_property
    def lead(self) -> str:
        """The words since the amount before."""
        return self.sentence.lead(self.amount.start, self._since)

    @cached_property
    def tail(self) -> str:
        return self.sentence.prose[self.amount.end : self.amount.end + LEAD]

    @cached_property
    def name_before(self) -> Subject | None:
        return self._before[-1] if self._before else None

    @cached_property
    def gap(self) -> str:
        """The words since the last name."""
        since = self.name_before.end if self.name_before else 0
        return self.sentence.prose[since : self.amount.start]

    @cached_property
    def name_after(self) -> Subject | None:
        """The product in "$40 for the Lamp"."""
        prose, after = self.sentence.prose, self.sentence.subjects[len(self._before) :]
        if not after:
            return None
        between = prose[self.amount.end : after[0].start]
        is_fronted = cue("fronted").search(self.lead) and _FEW_WORDS.fullmatch(between)
        is_its = is_fronted or cue("prices_what_follows").fullmatch(between)
        return after[0] if is_its else None

    @cached_property
    def is_hedged(self) -> bool:
        """As in "$1.2k", or both of "about $40 or $50"."""
        in_thousands = cue("thousands").search(self.sentence.prose, *self.span)
        claims = filter(None, [self, self.previous])
        return bool(in_thousands) or any(cue("is_about").search(claim.lead) for claim in claims)

    @property
    def leeway(self) -> Decimal:
        """How far it may be from a result that was worked out."""
        if not cue("is_about").search(self.lead):
            return Decimal("0.005")
        is_in_tens = self.amount.value > 100 and self.amount.value % 10 == 0
        return Decimal(5 if is_in_tens else 1)

    @cached_property
    def products(self) -> list[Facts]:
        """Those that it may be the price of."""
        if self.name_after:
            return [self.name_after.facts]
        if not self._before:
            return self._unnamed()
        group, amounts = self._group()
        if len(group) == len(amounts) > 1 and not cue("bound").search(self.lead):
            return self._in_order(group, amounts)
        if cue("turns_away").search(self.gap):
            return []
        return [subject.facts for subject in self._meant(group)] + self._half_named(amounts)

    @cached_property
    def owners(self) -> list[Facts]:
        """Its products, each narrowed to the variants named."""
        return [self._narrowed(facts) for facts in self.products]

    @property
    def candidates(self) -> list[Facts]:
        """Said of no one, it may be the price of any product that was looked up."""
        return self.owners or list(map(self._narrowed, self.sentence.evidence.retrieved))

    @property
    def is_of_each(self) -> bool:
        """As in "A and B cost $40"."""
        return len(self.owners) > 1 and cue("each_costs").fullmatch(self.gap) is not None

    @property
    def _since(self) -> int:
        return self.sentence.amounts[self.index - 1].end if self.index else 0

    @cached_property
    def _before(self) -> list[Subject]:
        return [s for s in self.sentence.subjects if s.end <= self.amount.start]

    def _half_named(self, amounts: list[Amount]) -> list[Facts]:
        """The Bread Knife of "the Paring Knife is £18 and bread £46": there are prices to spare."""
        sentence = self.sentence
        if len(amounts) < 2 or cue("before_sale").search(self.lead):
            return []
        words = sentence.lead(amounts[0].start) if cue("listed").fullmatch(self.lead) else self.lead
        return hinted_at(words, self._before, sentence.evidence)

    def _unnamed(self) -> list[Facts]:
        sentence = self.sentence
        close = sentence.clause(self.amount.start, self.amount.end)[1]
        after = [s.facts for s in sentence.subjects if s.start < close or not self.index]
        if cue("turns_away").search(self.gap):
            return []
        if not (sentence.leans_back or after):
            return self._awaiting_a_price()
        return [*sentence.carried, *after] or sentence.evidence.at_hand

    def _awaiting_a_price(self) -> list[Facts]:
        """The one product that the reply has just named, if no amount has followed its name."""
        if self.sentence.amounts[1:] or cue("lowest").search(self.lead):
            return []
        last = next((s for s in reversed(self.sentence.earlier) if s.subjects or s.amounts), None)
        is_awaiting = last and len(last.subjects) == 1 and not last.amounts
        return [subject.facts for subject in last.subjects] if last and is_awaiting else []

    def _group(self) -> tuple[list[Subject], list[Amount]]:
        """The names with no amount between them, and the amounts up to the next name."""
        named, amounts = self.sentence.subjects, self.sentence.amounts
        last, following = self._before[-1], named[len(self._before) :]
        since = max((a.end for a in amounts if a.end <= last.start), default=0)
        until = following[0].start if following else len(self.sentence.prose)
        return (
            [subject for subject in self._before if subject.start >= since],
            [amount for amount in amounts if last.end <= amount.start < until],
        )

    def _in_order(self, group: list[Subject], amounts: list[Amount]) -> list[Facts]:
        """As in "A and B cost $40 and $50", unless all the amounts are the last one's."""
        prose = self.sentence.prose
        joint = prose[amounts[0].end : amounts[1].start]
        is_list = cue("listed").fullmatch(joint) and not self._is_compared(group[0])
        return [group[amounts.index(self.amount)].facts] if is_list else [s.facts for s in group]

    def _meant(self, group: list[Subject]) -> list[Subject]:
        if cue("resumes").search(self.gap) or cue("ends_aside").match(self.gap):
            # "A is lighter than B and costs…", or "A, lighter than B, costs…"
            own = [s for s in group if not self._is_compared(s)]
            return own or group
        between = self.sentence.lead(group[-1].start, group[-2].end) if group[1:] else ""
        is_lasts = cue("last_one_costs").fullmatch(self.gap) or cue("new_subject").search(between)
        return group[-1:] if is_lasts else group

    def _is_compared(self, subject: Subject) -> bool:
        return cue("compared").search(self.sentence.lead(subject.start)) is not None

    def _narrowed(self, facts: Facts) -> Facts:
        if len({offer.price for offer in facts}) == 1:
            return facts
        words, previous = self._variant_words, self.previous
        vocabulary = self.sentence.evidence.vocabulary
        choice = chosen_in(words, facts, vocabulary)
        if not choice and not (previous and chosen_in(previous._variant_words, facts, vocabulary)):
            choice = chosen_in(self.lead, facts, vocabulary)
        return fitting(facts, choice or chosen_in(self._asked, facts, vocabulary)) or facts

    @property
    def _asked(self) -> str:
        """The question, if this is a bare answer to it."""
        sentence = self.sentence
        is_bare = not (sentence.earlier or sentence.amounts[1:] or cue("lowest").search(self.lead))
        return sentence.question.prose if is_bare and sentence.question and not self._before else ""

    @property
    def _variant_words(self) -> str:
        """Those of "$12 in red" or "$12 (large)"."""
        if not cue("variant_after").match(self.tail):
            return ""
        amounts, end = self.sentence.amounts[self.index + 1 :], self.amount.end
        close = min([self.sentence.clause(end, end)[1], *(a.start for a in amounts[:1])])
        return cue("resumes").split(self.sentence.prose[end:close])[0]
