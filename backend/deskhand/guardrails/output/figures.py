"""Finds the numbers that nothing accounts for. Whatever the wording, each may be a price."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.amounts import NUMBER, Amount, value_of
from deskhand.guardrails.output.evidence import Evidence, Facts
from deskhand.guardrails.output.reading import LARGEST_COUNT
from deskhand.guardrails.output.variants import chosen_in, fitting

_FIGURE = re.compile(rf"(?P<number>{NUMBER})(?P<thousands>[kK]\b)?")
_DATE_OR_TIME = re.compile(r"\b(?:\d\d?[:h][0-5]\d|\d\d?/\d\d?/\d{2,4}|24/7)(?!\d)")
_LIST_MARKER = re.compile(r"\W*\d\d?[.)](?: |$)")
_DIGIT_GROUPS = re.compile(r"(?:\+\d{1,3} )?(\d(?:[ .()/-]{0,2}\d){6,40})")
# These are left to the check for identifiers.
_CODE = re.compile(r"(?<![\w.,-])[A-Z]{2,6}-\d{3,}\b(?![.,]\d)")
_LEAD = 30


def loose_figures(
    prose: str, money: Sequence[Amount], evidence: Evidence, named: Sequence[Facts]
) -> Iterator[Amount]:
    """Those besides `money` that are no measure, label or count, and that no source has."""
    taken = {at for amount in money for at in range(amount.start, amount.end)}
    figures = [f for f in _FIGURE.finditer(prose) if f.start() not in taken]
    unexplained = [figure for figure in figures if not _explains_itself(figure)]
    known = _known_runs(prose, evidence) if unexplained else set()
    for figure in unexplained:
        value = value_of(figure["number"]) * (1000 if figure["thousands"] else 1)
        if figure.start() not in known and not _is_on_record(value, prose, evidence, named):
            yield Amount(value, *figure.span(), frozenset(), is_sure=False)


def is_sample(code: str, lead: str) -> bool:
    """As in "such as ORD-1234", which is plainly no one's."""
    return "1234" in code and cue("example").search(lead) is not None


def _explains_itself(figure: re.Match[str]) -> bool:
    prose, (start, end) = figure.string, figure.span()
    lead = prose[max(0, start - _LEAD) : start]
    if cue("measure_after").match(prose, end) or cue("label").search(lead):
        return True
    if figure[0].isdigit() and _counts_things(lead, prose[end : end + _LEAD]):
        return True
    if (marker := _LIST_MARKER.match(prose)) and end < marker.end():
        return True
    return is_sample(figure[0], lead) or _is_count(figure, lead)


def _counts_things(lead: str, tail: str) -> bool:
    """As in "37 matches" or "A, B and 12 more"."""
    return bool(cue("things_after").match(tail) or cue("the_rest").search(f"{lead}0{tail}"))


def _is_count(figure: re.Match[str], lead: str) -> bool:
    """The "3" of "3 steps", but not of "yours for 3" or "3 francs"."""
    prose, end = figure.string, figure.end()
    if not figure[0].isdigit() or int(figure[0]) > LARGEST_COUNT:
        return False
    is_paid = cue("paid").search(lead) and cue("ends_price_after").match(prose, end)
    return not (is_paid or cue("other_money_after").match(prose, end))


def _known_runs(prose: str, evidence: Evidence) -> set[int]:
    """The places of dates, codes, names such as "Studio 54", and a source's long numbers."""
    runs = [
        run
        for run in _DIGIT_GROUPS.finditer(prose)
        if any(source.holds_digits(run[1]) for source in evidence.sources)
    ]
    runs += [*_DATE_OR_TIME.finditer(prose), *_CODE.finditer(prose)]
    codes = tuple(code for order in evidence.orders.values() for code in order.tracking)
    endings = cue("last_digits").finditer(prose)
    runs += [run for run in endings if any(code.endswith(run[0].split()[-1]) for code in codes)]
    for label in filter(prose.__contains__, evidence.labels()):
        runs += re.finditer(rf"(?<!\w){re.escape(label)}(?!\w)", prose)
    return {at for run in runs for at in range(*run.span())}


def _is_on_record(value: Decimal, prose: str, evidence: Evidence, named: Sequence[Facts]) -> bool:
    """As something other than money."""
    if value in evidence.counts or any(value in source.numbers for source in evidence.sources):
        return True
    # A count may be of the sizes or colours that the sentence names.
    chosen = [fitting(facts, chosen_in(prose, facts, evidence.vocabulary)) for facts in named]
    products = [*named, *chosen, *evidence.retrieved, chain(*named), chain(*evidence.at_hand)]
    stocks = ([offer.quantity or 0 for offer in offers] for offers in products)
    return any(value in (*quantities, sum(quantities)) for quantities in stocks)
