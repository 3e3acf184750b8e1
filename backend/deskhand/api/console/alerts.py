"""What the monitors read now, and the alerts that they have raised."""

import time

from fastapi import APIRouter

from deskhand.kit.camel import CamelModel
from deskhand.kit.database import Database
from deskhand.oversight.alerts import Alert, latest_alerts, open_alerts
from deskhand.oversight.monitors import Monitors
from deskhand.oversight.readings import Reading


class Limits(CamelModel):
    error_percent: float
    p95_seconds: float
    window_minutes: int
    least_turns: int


class Health(CamelModel):
    limits: Limits
    reading: Reading
    alerts: list[Alert]
    """The latest 100."""


def routes(database: Database, monitors: Monitors) -> APIRouter:
    router = APIRouter(prefix="/alerts")

    @router.get("")
    async def health() -> Health:
        """Runs the monitors, so that the alerts agree with the reading."""
        return Health(
            limits=Limits(**dict(monitors.limits)),
            reading=await database.run(monitors.check, time.time()),
            alerts=await database.run(latest_alerts),
        )

    @router.get("/open")
    async def still_open() -> list[Alert]:
        return await database.run(open_alerts)

    return router
