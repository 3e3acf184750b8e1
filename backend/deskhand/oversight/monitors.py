"""Raises one alert when errors, latency or tokens pass a limit, and clears it afterwards."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

import structlog
from sqlalchemy import Connection

from deskhand.business.oversight import Monitoring
from deskhand.kit.database import once
from deskhand.oversight.alerts import Alert, Monitor, insert_alert, open_alerts, update_alert
from deskhand.oversight.readings import Reading, take_reading
from deskhand.quality.budget import tokens_used

Announce = Callable[[Connection, str, Mapping[str, object]], None]

CALM_MINUTES = 5
_SLOWEST_PERCENT = 5
"""The p95 is over a limit exactly when more than this share of turns are."""

log = structlog.get_logger()


@dataclass(frozen=True)
class _Finding:
    is_over: bool
    is_sure: bool
    """Enough turns show it. An open alert does not need this to stay open."""
    summary: str


@dataclass(frozen=True)
class Monitors:
    limits: Monitoring
    announce: Announce
    """In the transaction that raises or clears an alert, so that it is told exactly once."""
    tokens_per_day: int = sys.maxsize
    zone: tzinfo = UTC

    def check(self, db: Connection, now: float) -> Reading:
        reading = take_reading(db, self.limits, now)
        raised = {alert.monitor: alert for alert in open_alerts(db)}
        findings = self._findings(reading)
        findings["budget"] = self._budget(db, now)
        for monitor, finding in findings.items():
            if alert := raised.get(monitor):
                self._follow(db, alert, finding, now)
            elif finding.is_over and finding.is_sure:
                self._tell(db, "raised", insert_alert(db, monitor, finding.summary, now))
        return reading

    def _follow(self, db: Connection, alert: Alert, finding: _Finding, now: float) -> None:
        if finding.is_over:
            update_alert(db, alert, calm_since=None)
        elif alert.calm_since is None:
            update_alert(db, alert, calm_since=now)
        elif now - alert.calm_since.timestamp() >= 60 * CALM_MINUTES:
            self._tell(db, "cleared", update_alert(db, alert, cleared_at=now))

    def _tell(self, db: Connection, what: str, alert: Alert) -> None:
        told = {"monitor": alert.monitor, "summary": alert.summary}
        once(alert.monitor, lambda: log.warning(f"alert_{what}", **told))
        self.announce(db, f"alert.{what}", alert.model_dump(by_alias=False, exclude={"calm_since"}))

    def _budget(self, db: Connection, now: float) -> _Finding:
        used = tokens_used(db, datetime.fromtimestamp(now, self.zone))
        summary = (
            f"Models have used today's {self.tokens_per_day:,} tokens. Until midnight, shoppers "
            "are answered from the records alone. The setting is limits.tokens_per_day."
        )
        return _Finding(used >= self.tokens_per_day, True, summary)

    def _findings(self, reading: Reading) -> dict[Monitor, _Finding]:
        limits, minutes = self.limits, self.limits.window_minutes
        window = "a minute" if minutes == 1 else f"{minutes} minutes"
        errors = _Finding(
            100 * reading.errors > limits.error_percent * reading.ended,
            reading.errors >= limits.least_turns,
            f"{reading.errors:,} of {reading.ended:,} turns had an error in {window}. "
            f"The limit is {limits.error_percent:g}%.",
        )
        slow = _Finding(
            100 * reading.slow > _SLOWEST_PERCENT * reading.timed,
            reading.slow >= limits.least_turns,
            f"{reading.slow:,} of {reading.timed:,} turns took over {limits.p95_seconds:g} s in "
            f"{window}, which puts the p95 above that limit.",
        )
        stuck = _Finding(True, True, f"A turn has been running for over {window}.")
        return {"errors": errors, "latency": stuck if reading.stuck else slow}
