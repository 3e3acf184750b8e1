"""Builds the router, from the built-in phrases and a business's own."""

from pathlib import Path

from deskhand.agents.routing.examples import INTENTS_FILE, Example, built_in_examples, read_examples
from deskhand.agents.routing.router import Router
from deskhand.agents.specialists import SPECIALIST_OF
from deskhand.app.site import cache_folder
from deskhand.kit.errors import SetupError
from deskhand.kit.imports import UnreadableFileError
from deskhand.knowledge.embedder import load_embedder


def business_router(folder: Path) -> Router:
    own = _read(folder / INTENTS_FILE) if (folder / INTENTS_FILE).exists() else []
    cache = cache_folder()
    return Router(built_in_examples() + own, SPECIALIST_OF, load_embedder(cache), cache)


def router_trained_on(path: Path) -> Router:
    examples = _read(path)
    if len({example.intent for example in examples}) < 2:
        raise SetupError(f"{path} needs examples of at least two intents.")
    cache = cache_folder()
    return Router(examples, {}, load_embedder(cache), cache)


def _read(path: Path) -> list[Example]:
    try:
        return read_examples(path).records
    except UnreadableFileError as error:
        raise SetupError(f"{path} cannot be read: {error}.") from error
