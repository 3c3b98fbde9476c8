"""Compares a page that is handed in with the one that is stored under its id."""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import blake2b
from typing import TYPE_CHECKING, Any

import orjson

from esperson.text.folding import tokens
from esperson.text.urls import normalise_url
from esperson.values import Language, Page

if TYPE_CHECKING:
    from esperson.features.pages.content import PageContent

WORDING = ("title", "snippet", "text", "url")
REVISION = "revision"

_RUN_WORDS = 3
_SHARED_OF_SHORTER, _SHARED_OF_LONGER = 0.7, 0.3


def digest_of(page: Page, language: Language | None) -> str:
    """Stored digests are compared with this, so a change to its recipe makes every page look changed."""
    digest = blake2b(page.html if isinstance(page.html, bytes) else page.html.encode(), digest_size=16)
    given = page.id, page.url, page.title, page.snippet, page.text, "", page.date, page.meta
    digest.update(orjson.dumps((language, given), option=orjson.OPT_SORT_KEYS))
    return digest.hexdigest()


def document_digest(page: Page, language: Language | None) -> str:
    """The digest of a page from a user's index. A new revision with the same content is no change."""
    return digest_of(replace(page, meta={key: each for key, each in page.meta.items() if key != REVISION}), language)


def is_reworded(new: "PageContent", stored: Mapping[str, Any]) -> bool:
    return any(getattr(new, field) != stored.get(field, "") for field in WORDING)


def collision(new: "PageContent", file: str, stored: Mapping[str, Any]) -> str | None:
    """The stored page's address, if it is another page that merely has the same id.

    A page without a URL goes by the file that it came from.
    """
    theirs, ours = stored.get("url") or stored.get("file"), new.url or file
    if not (theirs and ours) or (file and new.id.startswith(file)):
        return None
    if (normalise_url(theirs) or theirs) == (normalise_url(ours) or ours):
        return None
    before = _runs(stored.get("text") or stored.get("snippet") or stored.get("title", ""))
    shorter, longer = sorted((before, _runs(new.text or new.snippet or new.title)), key=len)
    shared = len(shorter & longer)
    is_moved = shared and shared >= max(_SHARED_OF_SHORTER * len(shorter), _SHARED_OF_LONGER * len(longer))
    return None if is_moved else str(theirs)


def _runs(text: str) -> set[tuple[str, ...]]:
    words = list(tokens(text))
    return {tuple(words[at : at + _RUN_WORDS]) for at in range(max(len(words) - _RUN_WORDS + 1, bool(words)))}
