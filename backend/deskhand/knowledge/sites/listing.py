"""Finds the addresses to fetch, in the settings and the sitemaps."""

from collections import Counter
from dataclasses import dataclass, field

from deskhand.business.help_sites import HelpSite
from deskhand.kit.sentences import shorten
from deskhand.knowledge.sites.addresses import copy_in, named_pages, own_address, path_of
from deskhand.knowledge.sites.client import SiteClient
from deskhand.knowledge.sites.errors import PageError
from deskhand.knowledge.sites.sitemaps import LARGEST_SITEMAP, Entry, Sitemap, parse_sitemap

_MOST_SITEMAPS = 200
_MOST_CANDIDATES = 200_000
_ELSEWHERE = "on another host"
_FILTERED = "ruled out by `only` or `skip`"
_TRANSLATED = "copies in another language"


@dataclass
class Listing:
    urls: list[str] = field(default_factory=list)
    is_whole: bool = True
    """Otherwise, that a page is missing from it says nothing about the page."""
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Lister:
    def __init__(self, site: HelpSite, language: str, client: SiteClient) -> None:
        self._site = site
        self._language = language
        self._client = client
        self._named = named_pages(site)
        self._listing = Listing()
        self._wanted_copies: dict[str, str | None] = {}
        self._left_out: Counter[str] = Counter()
        self._first_left_out: dict[str, str] = {}

    async def listing(self) -> Listing:
        if self._site.sitemap:
            await self._walk(str(self._site.sitemap))
        self._listing.urls = [*dict.fromkeys([*self._named, *self._in_language()])]
        self._listing.notes = [
            f"the sitemap's addresses that are {why} were left out: {count:,}, "
            f"such as {self._first_left_out[why]}"
            for why, count in self._left_out.items()
        ]
        return self._listing

    async def _walk(self, first: str) -> None:
        queue = [own_address(first, first) or first]
        for url in queue:
            sitemap = await self._read(url)
            if sitemap and sitemap.is_index:
                self._enqueue(queue, sitemap, url)
            elif sitemap:
                for entry in sitemap.entries:
                    self._consider(entry, url)
        if not (self._wanted_copies or self._listing.problems):
            self._fail(first, "it lists no page to fetch")

    async def _read(self, url: str) -> Sitemap | None:
        try:
            sitemap = parse_sitemap((await self._client.get(url, LARGEST_SITEMAP)).body)
        except PageError as error:
            named = self._client.advertised_sitemap
            is_a_hint = named and url == str(self._site.sitemap) != named
            self._fail(url, f"{error}; robots.txt names {named}" if is_a_hint else str(error))
            return None
        self._listing.is_whole &= bool(sitemap.entries)
        return sitemap

    def _enqueue(self, queue: list[str], index: Sitemap, base: str) -> None:
        urls = dict.fromkeys(own_address(entry.link, base) for entry in index.entries)
        if None in urls:
            self._fail(base, f"it lists sitemaps {_ELSEWHERE}, which are not read")
        queue += [url for url in urls if url and url not in queue[:_MOST_SITEMAPS]]
        if queue[_MOST_SITEMAPS:]:
            del queue[_MOST_SITEMAPS:]
            self._fail(base, f"only {_MOST_SITEMAPS} sitemaps are read; name the one for help")

    def _consider(self, entry: Entry, base: str) -> None:
        if not (url := own_address(entry.link, base)):
            self._leave_out(_ELSEWHERE, shorten(entry.link.strip(), 200))
        elif not self._site.admits(url):
            if url not in self._named:
                self._leave_out(_FILTERED, path_of(url))
        elif len(self._wanted_copies) < _MOST_CANDIDATES:
            self._wanted_copies[url] = copy_in(self._language, entry.copies, base)

    def _in_language(self) -> list[str]:
        """They go before the pages are counted, or translations could fill the limit."""
        kept = dict(self._wanted_copies)
        for url, wanted in self._wanted_copies.items():
            if wanted != url and wanted in kept:
                del kept[url]
                self._leave_out(_TRANSLATED, path_of(url))
        return list(kept)

    def _leave_out(self, why: str, address: str) -> None:
        self._left_out[why] += 1
        self._first_left_out.setdefault(why, address)

    def _fail(self, url: str, cause: str) -> None:
        self._listing.is_whole = False
        self._listing.problems.append(f"{path_of(url)}: {cause}")
