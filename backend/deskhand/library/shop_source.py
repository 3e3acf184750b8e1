"""A live shop's products and pages, as one of the library's sources."""

import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager

from sqlalchemy import Connection

from deskhand.business.shop import PLATFORM_NAMES
from deskhand.commerce.live import store
from deskhand.commerce.live.connector import Access, Profile, ShopPage, connect
from deskhand.commerce.live.errors import ShopError
from deskhand.commerce.live.keeper import Keeper
from deskhand.commerce.live.mirror import PAGE, PRODUCT
from deskhand.commerce.live.shop import LiveShop
from deskhand.commerce.live.store import Change, Progress
from deskhand.commerce.products import Product
from deskhand.kit.database import Database
from deskhand.kit.errors import SetupError
from deskhand.kit.imports import Imported, UnreadableFileError
from deskhand.kit.markup import one_line, safe_link
from deskhand.kit.replicas import Replicas
from deskhand.knowledge.articles import Article
from deskhand.knowledge.documents.html_page import html_fragment
from deskhand.library.holdings import File
from deskhand.library.records import T
from deskhand.library.sources import Fetched

_SECONDS_BETWEEN_LOOKS = 0.5


class ShopSource:
    def __init__(
        self, access: Access, database: Database, replicas: Replicas | None = None
    ) -> None:
        self._settings = access.settings
        self._database = database
        self._replicas = replicas or Replicas()
        self.keeper = Keeper(access, database, self._replicas)
        self.live = LiveShop(connect(access), self._profile, self.keeper.note)
        self._products: dict[str, Product] = {}
        self._articles: dict[tuple[str, str], Article] = {}
        self._unreadable: dict[tuple[str, str], str] = {}
        self._revision = 0
        self._progress: Progress | None = None
        self._fetched = Fetched()

    @property
    def is_filled(self) -> bool:
        progress = self._database.run_now(store.read_progress, self._settings.address)
        return bool(progress and progress.synced_at)

    def fill(self) -> None:
        """Serving before the first sync would tell shoppers that the products do not exist."""
        while not (self.is_filled or self._replicas.leads):
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        if self.is_filled:
            return
        try:
            self.keeper.sync_now()
        except ShopError as error:
            raise SetupError(
                f"{self._settings.url.host} could not be read. {error.message} "
                "The next start goes on from where this one stopped."
            ) from error

    def stored(self) -> Fetched:
        progress, changes = self._database.run_now(self._news)
        if progress and (changes or progress != self._progress):
            for change in changes:
                self._apply(change)
            self._progress, self._fetched = progress, self._as_files(progress)
        return self._fetched

    def keeping(self, publish: Callable[[], object]) -> AbstractContextManager[None]:
        return self.keeper.running(publish)

    def _profile(self) -> Profile | None:
        return self._progress.profile if self._progress else None

    def _news(self, db: Connection) -> tuple[Progress | None, Sequence[Change]]:
        progress = store.read_progress(db, self._settings.address)
        return progress, store.changes_after(db, self._revision) if progress else ()

    def _apply(self, change: Change) -> None:
        kind, key, body, revision = change
        self._revision = max(self._revision, revision)
        if kind == "products" and body:
            self._products[key] = PRODUCT.validate_json(body)
        elif kind == "products":
            self._products.pop(key, None)
        else:
            self._apply_page(kind, key, body)

    def _apply_page(self, kind: str, key: str, body: str | None) -> None:
        self._articles.pop((kind, key), None)
        self._unreadable.pop((kind, key), None)
        try:
            if body and (article := _article(PAGE.validate_json(body))):
                self._articles[kind, key] = article
        except UnreadableFileError as error:
            if key not in self._settings.skip_pages:
                self._unreadable[kind, key] = f'the page "{key}" cannot be read: {error}'

    def _as_files(self, progress: Progress) -> Fetched:
        # In the shop's order of creation, so that a restart ranks equals as before.
        products = [self._products[key] for key in sorted(self._products, key=_by_number)]
        currencies = frozenset([progress.profile.currency] if progress.profile else [])
        catalog = self._file(progress, products, progress.problems, currencies)
        # Policies sort last, and so prevail over a page of the same name.
        articles = {each.id: each for _, each in sorted(self._articles.items())}
        shown = [each for key, each in articles.items() if key not in self._settings.skip_pages]
        pages = self._file(progress, shown, sorted(self._unreadable.values()))
        return Fetched((catalog,), (pages,) if self._settings.pages else ())

    def _file(
        self,
        progress: Progress,
        records: list[T],
        problems: Sequence[str] = (),
        currencies: frozenset[str] = frozenset(),
    ) -> File[T]:
        form = f"a {PLATFORM_NAMES[self._settings.platform]} shop"
        imported = Imported(records, list(problems), currencies=currencies, form=form)
        synced = progress.synced_at.timestamp() if progress.synced_at else 0
        return File(self._settings.url.host or "", synced, imported, is_fetched=True)


def _article(page: ShopPage) -> Article | None:
    """None for a page that is only a form, or that the shop's theme writes."""
    content, url = html_fragment(page.html), safe_link(page.url or "")
    title = one_line(page.title) or page.id
    return Article(id=page.id, title=title, content=content, url=url) if content else None


def _by_number(key: str) -> tuple[int, str]:
    return len(key), key
