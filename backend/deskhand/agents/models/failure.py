"""The one exception for trouble upstream, and how any other becomes it."""

import errno
from collections.abc import Iterable

import httpx2
from pydantic_ai import exceptions

MAX_MESSAGE_LENGTH = 600

_TRANSIENT_ERRORS = (
    exceptions.ModelRateLimitError,
    exceptions.ModelServerError,
    exceptions.ModelUnavailableError,
)


class ModelFailure(Exception):  # noqa: N818
    """The model gave no usable reply. The text is for the operator's log, never for a shopper."""

    def __init__(self, message: str, *, transient: bool = False, retry_after: float = 0) -> None:
        super().__init__(message)
        self.transient = transient
        """Whether the same request may be sent again."""
        self.retry_after = retry_after


class NetworkFailure(ModelFailure):
    """In this machine's own words, which cannot quote the conversation."""


def is_transient_status(status: object) -> bool:
    return isinstance(status, int) and (status in (408, 409, 429) or 500 <= status < 600)


def as_failure(error: Exception) -> ModelFailure:
    match error:
        case ModelFailure():
            return error
        case exceptions.ModelHTTPError():
            return refusal(error.status_code, error.body, error.retry_after)
        case httpx2.TransportError() | exceptions.ModelConnectionError():
            return lost_connection(_system_error_behind(error) or error)
    return ModelFailure(
        f"The model request failed with {type(error).__name__}: {error}",
        transient=isinstance(error, _TRANSIENT_ERRORS),
    )


def fit_for_log(message: str, secrets: Iterable[str]) -> str:
    """Servers quote the key that they refuse, and proxies answer with whole web pages."""
    for secret in secrets:
        if len(secret) > 3:  # A stand-in such as "x" would blot out the whole message.
            message = message.replace(secret, "[secret]")
    return " ".join(message.split())[:MAX_MESSAGE_LENGTH].encode(errors="replace").decode()


def refusal(status: int, body: object, retry_after: str | float | None) -> ModelFailure:
    return ModelFailure(
        f"The model server answered HTTP {status}: {body}",
        transient=is_transient_status(status),
        retry_after=_seconds(retry_after),
    )


def lost_connection(cause: Exception | str) -> ModelFailure:
    """A parser's error may hold what the server sent. The system's, or Deskhand's own, cannot."""
    kind = NetworkFailure if isinstance(cause, OSError | str) else ModelFailure
    fate = "was refused" if getattr(cause, "errno", None) == errno.ECONNREFUSED else "failed"
    return kind(f"The connection to the model server {fate}: {cause}", transient=True)


def _system_error_behind(error: BaseException | None) -> OSError | None:
    """A provider's SDK says no more than "Connection error"."""
    while error and not isinstance(error, OSError):
        error = error.__cause__ or error.__context__
    return error if isinstance(error, OSError) and str(error) else None


def _seconds(retry_after: str | float | None) -> float:
    try:
        return float(retry_after or 0)
    except ValueError:
        return 0
