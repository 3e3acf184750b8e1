"""Errors whose message is written for the person who will read it."""


class DeskhandError(Exception):
    """Safe to show. Any other exception is a fault, and its text goes only to the log."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class SetupError(DeskhandError):
    """The operator must change a file, a setting or the machine."""

    def __init__(self, message: str) -> None:
        super().__init__("setup", message)


class InvalidInputError(DeskhandError):
    pass


class InvalidFieldsError(InvalidInputError):
    def __init__(self, message: str, fields: dict[str, str]) -> None:
        super().__init__("invalid_values", message)
        self.fields = fields
        """What is wrong with each, by its name."""


class TooLargeError(DeskhandError):
    pass


class UnauthenticatedError(DeskhandError):
    pass


class ForbiddenError(DeskhandError):
    pass


class NotFoundError(DeskhandError):
    pass


class ConflictError(DeskhandError):
    pass


class UnavailableError(DeskhandError):
    pass


class RateLimitedError(DeskhandError):
    def __init__(self, message: str, retry_after: int, code: str = "rate_limited") -> None:
        super().__init__(code, message)
        self.retry_after = retry_after


class ShuttingDownError(UnavailableError):
    retry_after = 1

    def __init__(self) -> None:
        super().__init__("shutting_down", "The server is restarting. Try again shortly.")


class DatabaseUnavailableError(UnavailableError):
    retry_after = 2

    def __init__(self, message: str = "The database is unavailable. Try again shortly.") -> None:
        super().__init__("database_unavailable", message)


class UnknownOutcomeError(DatabaseUnavailableError):
    """The connection broke during a commit. Look before doing the same work again."""

    def __init__(self) -> None:
        super().__init__("The database was lost while saving. Check whether this was saved.")


def cause_of(error: BaseException) -> str:
    """A database driver's own words, without the lines of detail, which may quote a row."""
    return str(getattr(error, "orig", error)).partition("\n")[0]
