"""Structured logs on standard error: readable on a terminal, JSON anywhere else."""

import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import structlog
from structlog.typing import EventDict, Processor

from deskhand.kit.telemetry.ids import impersonal
from deskhand.kit.telemetry.spans import current_span

# Bounded, so that a long error cannot make the search slow.
_EMAIL = re.compile(r"[\w.+%'-]{1,64}(?:@|%40)[\w-]{1,63}(?:\.[\w-]{1,63})*\.[^\W\d_]{2,}")
_QUERY = re.compile(r"(?<=[\w/])\?[\w%.\[\]-]{1,100}=[^\s'\"]*")
_FOREIGN_TEXT = ("event", "cause", "exception")
_CLIENTS_IDS = ("thread", "run")


class _Writer(structlog.WriteLogger):
    """A full disk or a closed pipe costs the line, and not the work that logged it."""

    def msg(self, message: str) -> None:
        with suppress(OSError):
            super().msg(message)

    debug = info = warning = error = exception = critical = msg


def configure_logging(level: int = logging.INFO) -> None:
    renderer: Processor = (
        structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer()
    )
    steps: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        _add_trace,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        # Plain tracebacks: the rich ones print local variables, and so shoppers' text.
        structlog.processors.format_exc_info,
        _mask,
        _hide_ids,
    ]
    structlog.configure(
        processors=[*steps, renderer],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: _Writer(sys.stderr),
    )
    # The warnings of libraries end up in this handler.
    if logging.lastResort:
        named = [structlog.stdlib.add_logger_name, *steps]
        formatter = structlog.stdlib.ProcessorFormatter(renderer, foreign_pre_chain=named)
        logging.lastResort.setFormatter(formatter)
        logging.getLogger("py.warnings").addHandler(logging.lastResort)
        logging.captureWarnings(True)


@contextmanager
def only_warnings() -> Iterator[None]:
    """For a call from another program, whose own logging is then put back as it was."""
    theirs = structlog.get_config()["wrapper_class"]
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING))
    try:
        yield
    finally:
        structlog.configure(wrapper_class=theirs)


def _add_trace(_logger: object, _method: str, line: EventDict) -> EventDict:
    line.update(current_span.get().ids())
    return line


def _mask(_logger: object, _method: str, line: EventDict) -> EventDict:
    """Errors from other servers and from libraries quote the address or the URL that failed."""
    for key in _FOREIGN_TEXT:
        if isinstance(text := line.get(key), str):
            line[key] = _EMAIL.sub("[email]", _QUERY.sub("?[query]", text))
    return line


def _hide_ids(_logger: object, _method: str, line: EventDict) -> EventDict:
    line.update({key: impersonal(str(line[key])) for key in _CLIENTS_IDS if key in line})
    return line
