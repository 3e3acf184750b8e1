"""Probes for whatever supervises the process."""

from fastapi import APIRouter

from deskhand.api.services import Provided
from deskhand.kit.errors import UnavailableError

router = APIRouter(tags=["health"])


@router.get("/healthz")
async def alive() -> dict[str, str]:
    """The process answers."""
    return {"status": "alive"}


@router.get("/readyz")
async def ready(services: Provided) -> dict[str, str]:
    """The index is built, which happens before the port opens, and messages are accepted."""
    if not services.turns.accepting:
        raise UnavailableError("shutting_down", "The server is shutting down.")
    return {"status": "ready"}
