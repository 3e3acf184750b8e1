"""Counts over a range of days, and the rows behind them."""

import time
from datetime import datetime, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from deskhand.business.settings import Business
from deskhand.kit.database import Database
from deskhand.kit.days import ChosenDay
from deskhand.oversight import exports
from deskhand.oversight.bookkeeper import Bookkeeper
from deskhand.oversight.figures import Insights
from deskhand.oversight.report import MOST_DAYS, Range, report

_SHEETS = {"conversations": exports.CONVERSATIONS, "turns": exports.TURNS}


class Days(BaseModel):
    first: ChosenDay | None = None
    last: ChosenDay | None = Field(None, description="By default, today")
    days: int = Field(30, ge=1, le=MOST_DAYS, description="Up to `last`, if `first` is not given")


def routes(database: Database, bookkeeper: Bookkeeper, business: Business) -> APIRouter:
    router = APIRouter(prefix="/insights")

    def range_of(days: Days) -> Range:
        last = days.last or datetime.now(business.zone).date()
        return Range(days.first or last - timedelta(days.days - 1), last, business.zone)

    @router.get("")
    async def insights(days: Annotated[Days, Query()]) -> Insights:
        await bookkeeper.freshen()
        return await database.run(report, range_of(days), time.time(), business.prices)

    @router.get("/{sheet}.csv", response_class=StreamingResponse)
    async def export(
        sheet: Literal["conversations", "turns"], days: Annotated[Days, Query()]
    ) -> StreamingResponse:
        await bookkeeper.freshen()
        chosen = range_of(days)
        name = f"{sheet}-{chosen.first}-to-{chosen.last}.csv"
        return StreamingResponse(
            exports.export(database, _SHEETS[sheet], chosen, time.time(), business.csv_separator),
            media_type="text/csv",
            headers={"Content-Disposition": f'attachment; filename="{name}"'},
        )

    return router
