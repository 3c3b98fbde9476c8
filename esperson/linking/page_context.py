"""Context for a record from the pages that hold its unique key. It is looked up when linking, so never stale."""

from collections import Counter
from collections.abc import Iterator, Sequence

from esperson.linking.records import KnownRecord, Table
from esperson.text.contacts import Key, find_keys
from esperson.text.folding import language_of
from esperson.text.keys import URL
from esperson.text.terms import context_in
from esperson.values import Json

_REACH = {"en": 600, "ja": 250}
_OWN_PAGE_CHARACTERS = 2000
_DIRECTORY_FROM = 3
_NEIGHBOURS = 10


class PageContext:
    """For one run. A directory is fetched and read once, however many records it lists."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._recent: dict[str, KeyedPage] = {}

    def add_to(self, records: Sequence[KnownRecord]) -> None:
        ids = self._table.pages_with(sorted({key for record in records for key in record.keys}))
        if not ids:
            return
        sharing = self._table.counts({"keys": list(ids)})[1]["keys"]
        # A chain's head office number says nothing of one branch.
        ids = {key: found for key, found in ids.items() if sharing.get(key, 1) == 1}
        pages = self._pages({id_ for found in ids.values() for id_ in found})
        for record in records:
            for key in record.keys:
                for page in filter(None, map(pages.get, ids.get(key, ()))):
                    record.add(context_in("\n".join(page.text_about(key, record.name))))

    def _pages(self, ids: set[str]) -> dict[str, "KeyedPage"]:
        recent = self._recent
        pages = {id_: recent[id_] for id_ in ids if id_ in recent}
        pages.update((id_, KeyedPage(page)) for id_, page in self._table.pages(sorted(ids - pages.keys())).items())
        self._recent = pages
        return pages


class KeyedPage:
    def __init__(self, page: Json) -> None:
        self._title: str = page.get("title", "")
        self._text: str = page.get("text", "")
        self._language = language_of(self._text)
        self._by_kind: dict[str, list[Key]] = {}
        self._first_place: dict[str, int] = {}
        for key in find_keys(self._text, self._language):
            alike = self._by_kind.setdefault(_kind(key.value), [])
            self._first_place.setdefault(key.value, len(alike))
            alike.append(key)
        self._distinct = Counter(map(_kind, self._first_place))

    def text_about(self, key: str, name: str) -> Iterator[str]:
        """The text near a key. On a directory page, that is the key's own entry."""
        if key.startswith(URL):
            yield from (self._title, self._text[:_OWN_PAGE_CHARACTERS])
            return
        is_directory = self._distinct[_kind(key)] >= _DIRECTORY_FROM
        if not is_directory:
            yield self._title
        if (at := self._first_place.get(key)) is None:
            return
        alike, reach = self._by_kind[_kind(key)], _REACH[self._language]
        others = [each for each in alike[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS] if each.value != key]
        start, end = max(0, alike[at].start - reach), alike[at].end + reach
        yield _entry(self._text, name, alike[at], others, start, end, is_directory=is_directory)


def _entry(text: str, name: str, key: Key, others: list[Key], start: int, end: int, *, is_directory: bool) -> str:
    """An entry runs from its name, or the line after the last entry's key, to the end of its key's line."""
    before = [other.end for other in others if start <= other.end <= key.start]
    if before and (is_directory or name in text[before[-1] : key.start]):
        start = max(before[-1], text.find("\n", before[-1], key.start))
    following = next((other.start for other in others if key.end <= other.start < end), None)
    if is_directory:
        start = max(start, text.rfind(name, start, key.start))
        line_end = text.find("\n", key.end, following or end)
        end = line_end if line_end >= 0 else key.end if following else end
    return f"{text[start : key.start]}\n{text[key.end : min(end, following or end)]}"


def _kind(key: str) -> str:
    return key.partition(":")[0] if ":" in key else "email"
