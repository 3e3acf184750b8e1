"""Builds a business's guards from its settings."""

from functools import cache
from pathlib import Path

from deskhand.app.custom_guards import custom_guards
from deskhand.app.site import Site, cache_folder
from deskhand.business.wording import Wording
from deskhand.guardrails.jailbreak.classifier import built_in_examples
from deskhand.guardrails.jailbreak.detector import Detector
from deskhand.guardrails.screening import CustomGuards, InputGuards
from deskhand.knowledge.embedder import MODEL, load_embedder
from deskhand.knowledge.remembered import remembered


def input_guards(site: Site) -> InputGuards:
    custom = custom_guards(site)
    is_jailbreak = (
        _detector(cache_folder()).is_jailbreak if site.business.guards.jailbreak else None
    )
    return InputGuards(site.business, is_jailbreak, custom)


def output_guards(site: Site) -> CustomGuards:
    """The developer's own, for each whole sentence of a reply. False if there are none."""
    return CustomGuards(custom_guards(site), "output", Wording(site.business))


@cache
def _detector(folder: Path) -> Detector:
    return Detector(
        built_in_examples(),
        load_embedder(folder).vector,
        lambda inputs, fit: remembered(folder, [MODEL, inputs], fit),
    )
