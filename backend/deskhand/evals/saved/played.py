"""The part of a real conversation that a case can play again."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, tzinfo
from itertools import pairwise
from typing import Literal, get_args

import orjson

from deskhand.actions.records import Ruling
from deskhand.conversations.entries import Entry
from deskhand.conversations.transcript import Transcript
from deskhand.evals.cases import Approval

MOST_TURNS = 30

Ending = Literal["staff", "code", "form", "length"]


@dataclass
class Played:
    entries: list[Entry]
    approvals: list[Approval] = field(default_factory=list)

    def day(self, zone: tzinfo) -> date:
        milliseconds = orjson.loads(self.entries[0].body)["timestamp"]
        return datetime.fromtimestamp(milliseconds / 1000, zone).date()


def played_in(entries: list[Entry]) -> tuple[list[Played], Ending | None]:
    """Its turns, and why the rest was left out."""
    turns: list[Played] = []
    for run in _ended_runs(entries):
        given = orjson.loads(run[0].body)["input"]
        said = [message["content"] for message in given["messages"] if message["role"] == "user"]
        answers = [each["payload"] for each in given.get("resume", []) if each.get("payload")]
        if Transcript(run).state.get("owner") == "staff" or (not (said or answers) and _rules(run)):
            return turns, "staff"
        if said:
            if "[CODE]" in said[0] or len(turns) == MOST_TURNS:
                return turns, "code" if "[CODE]" in said[0] else "length"
            turns.append(Played(run))
        elif answers and turns:
            if answers[0]["approved"] and _needs_values(turns[-1].entries):
                return turns, "form"
            turns[-1].entries.extend(run)
            turns[-1].approvals.append(Approval(approved=answers[0]["approved"]))
    return turns, None


def _ended_runs(entries: list[Entry]) -> Iterator[list[Entry]]:
    ends = [number for number, entry in enumerate(entries, 1) if entry.ends_run]
    return (entries[start:end] for start, end in pairwise([0, *ends]))


def _rules(run: list[Entry]) -> bool:
    """Staff have decided a request, which changes what may be asked for next."""
    cards = Transcript(run).activities("action")
    return any(card["status"] in get_args(Ruling) for card in cards)


def _needs_values(entries: list[Entry]) -> bool:
    cards = Transcript(entries).activities("action")
    fields = (each for card in cards for each in card.get("fields", []))
    return any(each.get("required") and each.get("default") is None for each in fields)
