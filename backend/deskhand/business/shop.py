"""The `[shop]` table of `deskhand.toml`."""

from typing import Literal

from pydantic import BaseModel, Field, HttpUrl, field_validator

from deskhand.kit.addresses import THIS_MACHINE

Platform = Literal["shopify", "woocommerce"]

PLATFORM_NAMES: dict[Platform, str] = {"shopify": "Shopify", "woocommerce": "WooCommerce"}


class ShopSettings(BaseModel, extra="forbid", frozen=True):
    platform: Platform
    url: HttpUrl
    poll_minutes: float = Field(10, ge=1, le=1440)
    pages: bool = True
    """Whether the shop's policies and pages become articles."""
    skip_pages: tuple[str, ...] = ()
    """The ids of those that are left out."""
    cancel_orders: bool = False
    """Whether an approved cancellation is carried out, rather than left to staff."""

    @property
    def address(self) -> str:
        """It has no closing slash."""
        return str(self.url).rstrip("/")

    @field_validator("url")
    @classmethod
    def _is_safe_for_keys(cls, url: HttpUrl) -> HttpUrl:
        if url.username or url.password or url.query or url.fragment:
            raise ValueError("give only the shop's address, and put its keys in the environment")
        if url.scheme != "https" and url.host not in THIS_MACHINE:
            raise ValueError("use an https address, since the shop's keys are sent to it")
        return url
