"""`deskhand.toml`."""

import re
import tomllib
from datetime import UTC, tzinfo
from pathlib import Path
from typing import Literal, Self
from urllib.parse import quote
from zoneinfo import ZoneInfo

from babel.numbers import is_currency
from pydantic import (
    BaseModel,
    Field,
    HttpUrl,
    PositiveInt,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails

from deskhand.business import SETTINGS_FILE
from deskhand.business.actions import Actions
from deskhand.business.guards import Guards
from deskhand.business.handoff import Handoffs
from deskhand.business.help_sites import HelpSites
from deskhand.business.hours import Hours
from deskhand.business.oversight import Monitoring, Price, Reviewing
from deskhand.business.privacy import Privacy
from deskhand.business.shop import ShopSettings
from deskhand.business.team import Name, SpecialistSettings, ToolsetSettings
from deskhand.business.widget import Origins, Widget
from deskhand.kit.errors import SetupError
from deskhand.kit.text_files import tidy

_USUAL_CURRENCY = {"en": "USD", "pt-BR": "BRL"}


class Limits(BaseModel, extra="forbid", frozen=True):
    messages_per_minute: PositiveInt = 30
    a2a_messages_per_minute: PositiveInt = 600
    new_visitors_per_minute: PositiveInt = 60
    mcp_requests_per_minute: PositiveInt = 300
    message_length: int = Field(2000, gt=0, le=20_000)
    thread_length: PositiveInt = 5_000_000
    """In characters of stored events."""
    streams: PositiveInt = 20_000
    streams_per_visitor: PositiveInt = 30
    a2a_subscriptions: PositiveInt = 1000
    model_calls_per_turn: PositiveInt = 24
    tokens_per_turn: PositiveInt = 300_000
    tokens_per_day: PositiveInt = 50_000_000


class Routing(BaseModel, extra="forbid", frozen=True):
    threshold: float = Field(0.7, ge=0, le=1)
    """Under this confidence a model decides, or else the shopper is asked what they mean."""
    model: str | None = Field(None, min_length=1)
    """One that does nothing but decide such cases."""


class Search(BaseModel, extra="forbid", frozen=True):
    embedder: str | None = Field(None, min_length=1)
    """A fastembed model, or one at `embedder_url`. By default, the built-in model."""
    embedder_url: HttpUrl | None = None
    query_prefix: str = ""
    document_prefix: str = ""
    """Some models are trained to expect one, such as "query: " and "passage: "."""

    @model_validator(mode="after")
    def _endpoint_has_a_model(self) -> Self:
        if self.embedder_url and not self.embedder:
            raise ValueError("embedder_url needs embedder, the name of the model there")
        if self.embedder_url and self.embedder_url.password:
            raise ValueError("put the key in DESKHAND_EMBEDDER_API_KEY, not in embedder_url")
        return self


class Business(BaseModel, extra="forbid", frozen=True, str_strip_whitespace=True):
    name: str = Field(min_length=1)
    id: str | None = Field(None, min_length=1)
    """Ties the business to its data, so that `name` can change. By default, the name."""
    language: Literal["en", "pt-BR"] = "en"
    currency: str = Field(default_factory=lambda given: _USUAL_CURRENCY[given["language"]])
    """If it is not set, a currency that the catalogue states comes first."""
    timezone: ZoneInfo | None = None
    greeting: str | None = None
    suggestions: tuple[str, ...] = ()
    origins: Origins = ()
    """The sites whose pages may show the widget and call the API."""
    widget: Widget = Widget()
    product_url: str | None = None
    """The address of a product's page, with `{id}` for its id, where the catalogue gives none."""
    memory_turns: int = Field(10, ge=1, le=100)
    pinned: tuple[str, ...] = ()
    """The ids of the articles that a language model is always given."""
    shop: ShopSettings | None = None
    help_sites: HelpSites = ()
    search: Search = Search()
    router: Routing = Routing()
    specialists: dict[Name, SpecialistSettings] = {}
    toolsets: dict[Name, ToolsetSettings] = {}
    guards: Guards = Guards()
    actions: Actions = Actions()
    handoff: Handoffs = Handoffs()
    hours: Hours | None = None
    """Without them, staff are taken to be always at work."""
    limits: Limits = Limits()
    privacy: Privacy = Privacy()
    review: Reviewing = Reviewing()
    monitors: Monitoring = Monitoring()
    prices: dict[str, Price] = {}
    """By the name of a model."""

    @property
    def zone(self) -> tzinfo:
        """The one whose days the insights count."""
        return self.timezone or (self.hours.timezone if self.hours else UTC)

    @property
    def csv_separator(self) -> str:
        """Excel splits at that of its region."""
        return ";" if self.language == "pt-BR" else ","

    @property
    def models(self) -> set[str]:
        """Those that the router and the specialists name for themselves."""
        return set(filter(None, [self.router.model, *(s.model for s in self.specialists.values())]))

    @property
    def switched_off(self) -> set[str]:
        return {name for name, specialist in self.specialists.items() if not specialist.enabled}

    @property
    def key(self) -> str:
        return self.id or self.name

    @property
    def cart(self) -> str | None:
        """The platform whose cart the widget fills, unless the page provides its own."""
        platform = self.widget.cart or (self.shop.platform if self.shop else None)
        return None if platform == "none" else platform

    @property
    def set_currency(self) -> str | None:
        return self.currency if "currency" in self.model_fields_set else None

    def link_to(self, product_id: str) -> str | None:
        return self.product_url and self.product_url.replace("{id}", quote(product_id, safe=""))

    @field_validator("product_url")
    @classmethod
    def _has_a_place_for_the_id(cls, url: str) -> str:
        if not re.fullmatch(r"https?://[^\s/{]+/\S*\{id\}\S*", url):
            raise ValueError('use an address with {id}, as "https://example.com/products/{id}"')
        return url

    @field_validator("currency")
    @classmethod
    def _is_a_currency(cls, code: str) -> str:
        if not is_currency(code.upper()):
            raise ValueError("use a three-letter currency code, such as USD")
        return code.upper()


def setting_error(setting: str, cause: str) -> SetupError:
    return SetupError(f"{SETTINGS_FILE}: {setting}: {cause}.")


def read_business(folder: Path) -> Business:
    path = folder / SETTINGS_FILE
    if folder.is_file():
        raise SetupError(f"{folder} is a file. Give the folder that holds {SETTINGS_FILE}.")
    if not path.is_file():
        raise SetupError(f"{path} does not exist. `deskhand init {folder}` writes one.")
    try:
        return Business.model_validate(tomllib.loads(tidy(path.read_text(encoding="utf-8"))))
    except (OSError, UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        raise SetupError(f"{path} cannot be read as TOML in UTF-8: {error}.") from error
    except ValidationError as error:
        causes = (
            f"{'.'.join(map(str, e['loc']))}: {_cause(e)}"
            for e in error.errors()
            if e["type"] != "default_factory_not_called"
        )
        raise SetupError(f"{path}: {'; '.join(causes)}.") from error


def _cause(error: ErrorDetails) -> str:
    if error["type"] != "extra_forbidden":
        return error["msg"].removeprefix("Value error, ")
    # TOML gives a line that is added at the end of the file to the last table.
    key = error["loc"][-1]
    if key in Business.model_fields and not isinstance(error["input"], dict):
        return f"there is no such setting. Move `{key}` above the file's first [table]"
    return "there is no such setting"
