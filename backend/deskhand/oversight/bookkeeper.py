"""Works through the threads that have changed, in small batches that hold up no shopper."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from deskhand.agents.shop import Shop
from deskhand.conversations.changes import has_changes, oldest_changes, take_change, take_changes
from deskhand.conversations.runs import recall_up_to
from deskhand.kit.database import Database
from deskhand.kit.patience import is_away, passed_over_if_faulty
from deskhand.oversight.history import read_histories
from deskhand.oversight.rollups import count_in_zone, recount
from deskhand.oversight.scoring import TURNS_READ, score_answers
from deskhand.quality.reviews import Spent, TurnKey, complete, forget_pending, pending
from deskhand.quality.scores import Review

if TYPE_CHECKING:
    from deskhand.agents.reviewing.reviewer import Reviewer

_BATCH = 40
_BATCHES_BEFORE_A_READ = 5
_REVIEWS_AT_ONCE = 4
_GIVEN_UP = Review(method="model", failure="The turn could not be read, or its review stored.")


class Bookkeeper:
    def __init__(
        self, database: Database, shop: Callable[[], Shop], reviewer: "Reviewer | None"
    ) -> None:
        self._database = database
        self._shop = shop
        self.reviewer = reviewer
        self.sample_percent = shop().business.review.sample_percent if reviewer else 0

    async def start(self) -> None:
        await self._database.run(count_in_zone, self._shop().business.zone)
        if self.reviewer is None:
            await self._database.run(forget_pending)

    async def catch_up(self) -> None:
        while await self._batch():
            pass

    async def freshen(self) -> None:
        """Before staff read, who should not wait out a backlog."""
        for _ in range(_BATCHES_BEFORE_A_READ):
            if not await self._batch():
                return

    async def review_pending(self) -> bool:
        """Does a few, and tells whether there were any. A review stays pending until its result
        is stored, so a restart loses none."""
        if self.reviewer is None:
            return False
        keys = await self._database.run(pending, _REVIEWS_AT_ONCE)
        await asyncio.gather(*(self._review(self.reviewer, key) for key in keys))
        return bool(keys)

    async def _review(self, reviewer: "Reviewer", key: TurnKey) -> None:
        with passed_over_if_faulty("reviewing", key.thread_id):
            turns = await self._database.run(recall_up_to, *key, TURNS_READ)
            await self._database.run(complete, key, *await reviewer.review(turns, self._shop()))
            return
        await self._database.run(complete, key, _GIVEN_UP, Spent())

    async def _batch(self) -> bool:
        """Tells whether there is more."""
        try:
            return await self._database.run(self._work)
        except Exception as error:
            if is_away(error):
                raise
        for change_id, thread_id in (await self._database.run(oldest_changes, _BATCH)).items():
            with passed_over_if_faulty("bookkeeping", thread_id):
                await self._database.run(self._work_on_one, change_id, thread_id)
                continue
            await self._database.run(take_change, change_id)
        return True

    def _work(self, db: Connection) -> bool:
        if not has_changes(db):
            return False
        self._book(db, take_changes(db, _BATCH))
        return has_changes(db)

    def _work_on_one(self, db: Connection, change_id: int, thread_id: str) -> None:
        take_change(db, change_id)
        self._book(db, [thread_id])

    def _book(self, db: Connection, thread_ids: list[str]) -> None:
        shop, histories = self._shop(), read_histories(db, thread_ids)
        score_answers(db, histories, shop, self.sample_percent)
        recount(db, histories, shop.business.zone, shop.vocabulary)
