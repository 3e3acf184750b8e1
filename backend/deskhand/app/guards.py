"""Builds a business's guards from its settings."""

from deskhand.app.site import Site
from deskhand.business.wording import Wording
from deskhand.guardrails.screening import InputGuards


def input_guards(site: Site) -> InputGuards:
    return InputGuards(Wording(site.business), site.business.language)
