"""Settles which currency a business's prices are quoted in. Nothing is ever converted."""

from collections.abc import Collection

from deskhand.business.settings import SETTINGS_FILE, Business
from deskhand.kit.errors import SetupError


def with_currency(business: Business, stated: Collection[str]) -> Business:
    """`stated` are the currencies that the catalogue writes beside its prices."""
    is_set = "currency" in business.model_fields_set
    named = " and ".join(sorted(stated))
    if len(stated) > 1:
        raise SetupError(f"catalog/ has prices in {named}. Export them all in one currency.")
    if is_set and stated and business.currency not in stated:
        raise SetupError(
            f"catalog/ has prices in {named}, but {SETTINGS_FILE} says {business.currency}. "
            f'Set currency = "{named}", or export the prices in {business.currency}.'
        )
    return business.model_copy(update={"currency": named}) if stated else business
