"""The date, where the server is."""

from datetime import date, datetime


def today() -> date:
    return datetime.now().astimezone().date()
