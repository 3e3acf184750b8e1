"""Builds the console's features."""

from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import APIRouter, Depends

from deskhand.api.console import (
    audit,
    conversation,
    gaps,
    handoff,
    inbox,
    keys,
    knowledge_articles,
    knowledge_files,
    people,
    rehearsing,
    requests,
    saved_replies,
    team,
)
from deskhand.api.console import outbox as undelivered
from deskhand.api.services import Services
from deskhand.app.upkeep import Upkeep
from deskhand.gaps.collector import Collector
from deskhand.guardrails.screening import InputGuards
from deskhand.kit.mail import Mailer
from deskhand.kit.replicas import Replicas
from deskhand.turns.dispatch import Dispatch
from deskhand.turns.rehearsal import Rehearsals
from deskhand.turns.rulings import Rulings
from deskhand.turns.staff import StaffDesk


@contextmanager
def open_console(
    services: Services,
    replicas: Replicas,
    upkeep: Upkeep,
    guards: InputGuards,
    dispatch: Dispatch,
    mailer: Mailer | None,
) -> Iterator[list[APIRouter]]:
    """Gives their routes."""
    database, event_log, turns = services.database, services.event_log, services.turns
    business, clerk = turns.shop.business, services.clerk
    rehearsals = Rehearsals(database, guards, dispatch, upkeep.current)
    collector = Collector(database, replicas, lambda: turns.shop)
    desk = StaffDesk(turns, dispatch, guards)
    # Staff must find what they have just saved, whichever replica took it.
    knowledge = APIRouter(dependencies=[Depends(upkeep.catch_up)])
    for feature in (
        gaps.routes(database, upkeep, collector, rehearsals),
        knowledge_articles.routes(database, upkeep),
        knowledge_files.routes(database, upkeep, lambda: turns.shop, business.set_currency),
        rehearsing.routes(rehearsals, business.limits.message_length),
    ):
        knowledge.include_router(feature)
    with collector.running():
        yield [
            inbox.routes(database, event_log, clerk),
            conversation.routes(database, clerk, rehearsals, lambda: turns.shop),
            requests.routes(database, Rulings(database, turns, desk)),
            saved_replies.routes(database),
            handoff.routes(database, event_log, desk),
            undelivered.routes(database),
            knowledge,
            team.routes(database, mailer, business.name),
            keys.routes(database),
            people.routes(database, turns, business.privacy),
            audit.routes(database, business),
        ]
