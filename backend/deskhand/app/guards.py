"""Builds a business's guards from its settings."""

from deskhand.app.custom_guards import custom_guards
from deskhand.app.site import Site
from deskhand.business.wording import Wording
from deskhand.guardrails.jailbreak import is_jailbreak
from deskhand.guardrails.screening import CustomGuards, InputGuards


def input_guards(site: Site) -> InputGuards:
    detector = is_jailbreak if site.business.guards.jailbreak else None
    return InputGuards(site.business, detector, custom_guards(site))


def output_guards(site: Site) -> CustomGuards:
    """The developer's own, for each whole sentence of a reply. False if there are none."""
    return CustomGuards(custom_guards(site), "output", Wording(site.business))
