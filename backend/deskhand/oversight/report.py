"""Adds up the days of a range."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo
from typing import get_args

from sqlalchemy import Connection

from deskhand.business.oversight import Price
from deskhand.conversations.changes import has_changes
from deskhand.kit.days import end_of, start_of
from deskhand.kit.errors import InvalidInputError
from deskhand.kit.histogram import percentiles
from deskhand.oversight.endings import Ending
from deskhand.oversight.figures import Insights, Period, Scores, Share, Spending, Spread
from deskhand.oversight.prices import known_prices
from deskhand.oversight.rollups import Day, read_days, still_open

Totals = defaultdict[str, Counter[str]]

MOST_DAYS = 366
_MOST_DAYS_APART = 92
_MOST_ARTICLES = 8


@dataclass(frozen=True)
class Range:
    first: date
    last: date
    zone: tzinfo

    def __post_init__(self) -> None:
        if self.first > self.last:
            raise InvalidInputError("bad_range", "The first day is after the last.")
        if self.days > MOST_DAYS:
            raise InvalidInputError("bad_range", f"A range can have {MOST_DAYS} days at most.")

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def seconds(self) -> tuple[float, float]:
        return start_of(self.first, self.zone), end_of(self.last, self.zone)

    def periods(self) -> Iterator[list[date]]:
        days = [self.first + timedelta(number) for number in range(self.days)]
        step = 1 if self.days <= _MOST_DAYS_APART else 7
        # A short week comes first, where it does not look like a sudden fall.
        return (days[max(0, end - step) : end] for end in range(self.days, 0, -step)[::-1])


def report(db: Connection, chosen: Range, now: float, prices: Mapping[str, Price]) -> Insights:
    days = read_days(db, chosen.first, chosen.last)
    for day, number in still_open(db, now).items():
        if endings := days.get(day, {}).get("endings"):
            endings.update(open=number, silent=endings["silent"] - number)
    periods = [
        _period(some[0], some[-1], _added([days.get(day.isoformat(), {}) for day in some]))
        for some in chosen.periods()
    ]
    totals: Totals = defaultdict(Counter, {k: Counter(v) for k, v in _added(days.values()).items()})
    return Insights(
        timezone=str(chosen.zone),
        today=datetime.fromtimestamp(now, chosen.zone).date(),
        is_behind=has_changes(db),
        total=_period(chosen.first, chosen.last, totals),
        periods=periods,
        hours=[totals["hours"][str(hour)] for hour in range(24)],
        evidence=_shares(totals["evidence"]),
        turns=totals["outcomes"].total(),
        unanswered=totals["outcomes"]["unanswered"],
        failed=totals["errors"]["seen"],
        covered=totals["errors"]["covered"],
        topics=_shares(totals["topics"]),
        articles=_shares(totals["articles"], _MOST_ARTICLES),
        handoffs=_shares(totals["handoffs"]),
        staff_replies=totals["first_reply"].total(),
        first_reply=_spread(totals["first_reply"]),
        thumbs_up=totals["ratings"]["up"],
        thumbs_down=totals["ratings"]["down"],
        blocked_messages=_shares(totals["blocked_messages"]),
        blocked_replies=_shares(totals["blocked_replies"]),
        scores=_scores(totals),
        spending=list(_spending(totals, known_prices(db, prices))),
    )


def _added(days: Iterable[Day]) -> Day:
    totals: Day = {}
    for group, counts in (item for day in days for item in day.items()):
        if (total := totals.get(group)) is None:
            totals[group] = counts.copy()
            continue
        for key, amount in counts.items():
            total[key] = total.get(key, 0) + amount
    return totals


def _period(first: date, last: date, counts: Mapping[str, Mapping[str, int]]) -> Period:
    return Period(
        first=first,
        last=last,
        endings={name: counts.get("endings", {}).get(name, 0) for name in get_args(Ending)},
        first_word=_spread(counts.get("first_word", {})),
        whole=_spread(counts.get("whole", {})),
    )


def _spread(bins: Mapping[str, int]) -> Spread | None:
    found = percentiles(dict(zip(map(int, bins), bins.values(), strict=True)), 50, 95)
    return Spread(median=found[0], p95=found[1]) if found else None


def _shares(counts: Counter[str], most: int | None = None) -> list[Share]:
    ranked = sorted(counts.items(), key=lambda share: (-share[1], share[0]))
    return [Share(name=name, count=number) for name, number in ranked[:most]]


def _scores(totals: Totals) -> Scores:
    return Scores(
        by_model=[totals["scores_by_model"][str(score)] for score in range(11)],
        by_signals=[totals["scores_by_signals"][str(score)] for score in range(11)],
        unreviewed=totals["without_score"]["unreviewed"],
        pending=totals["without_score"]["pending"],
    )


def _spending(totals: Totals, prices: Mapping[str, Price]) -> Iterator[Spending]:
    for work in ("answering", "reviewing"):
        sent, got, unmetered = (totals[f"{work}_{n}"] for n in ("input", "output", "unmetered"))
        for model in sorted({*sent, *got, *unmetered}):
            price = prices.get(model) if sent[model] or got[model] else None
            yield Spending(
                model=model,
                work=work,
                input_tokens=sent[model],
                output_tokens=got[model],
                unmetered=unmetered[model],
                dollars=price and (sent[model] * price.input + got[model] * price.output) / 1e6,
            )
