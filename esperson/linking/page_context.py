"""Context for a record from the pages that hold its unique key. It is looked up when linking, so never stale."""

from collections.abc import Iterator, Sequence

from esperson.linking.records import KnownRecord, Table
from esperson.text.contacts import Key
from esperson.text.folding import language_of
from esperson.text.keys import URL, possible_keys
from esperson.text.terms import context_in
from esperson.values import Json

_REACH = {"en": 600, "ja": 250}
_OWN_PAGE_CHARACTERS = 2000
_DIRECTORY_FROM = 3


def add_page_context(profiles: Sequence[KnownRecord], table: Table) -> None:
    pages = table.pages_with(sorted({key for profile in profiles for key in profile.keys}))
    if not pages:
        return
    holders = table.counts({"keys": list(pages)})[1]["keys"]
    for profile in profiles:
        for key in profile.keys:
            # A chain's head office number says nothing of one branch.
            for page in pages.get(key, ()) if holders.get(key) == 1 else ():
                profile.add(context_in("\n".join(text_about(key, profile.name, page))))


def text_about(key: str, name: str, page: Json) -> Iterator[str]:
    """The text near a key. On a directory page, that is the key's own entry."""
    title, text = page.get("title", ""), page.get("text", "")
    if key.startswith(URL):
        yield from (title, text[:_OWN_PAGE_CHARACTERS])
        return
    language = language_of(text)
    alike = [each for each in possible_keys(text, language) if _kind(each.value) == _kind(key)]
    is_directory = len({each.value for each in alike}) >= _DIRECTORY_FROM
    if not is_directory:
        yield title
    at = next((at for at, each in enumerate(alike) if each.value == key), None)
    if at is None:
        return
    start, end = max(0, alike[at].start - _REACH[language]), alike[at].end + _REACH[language]
    others = [each for each in alike if each.value != key]
    yield _entry(text, name, alike[at], others, start, end, is_directory=is_directory)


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
