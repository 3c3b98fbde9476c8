"""Cuts a page's features into parts, and packs each one."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np

from esperson.features.pages.occurrences import Occurrence, Tokenised
from esperson.features.pages.packed import FEATURE, FeatureKind, Heading, key_of, pack
from esperson.features.stop_words import stop_words
from esperson.text.folding import tokens
from esperson.text.rarity import word_rarity
from esperson.text.urls import host_of

_LEAD_CHARACTERS = 6000
_PART_CHARACTERS = 3000
_MOST_CONTACTS = 30
_MOST_LINKS = 60
_MOST_SITE_LINKS = 100
_UNIQUE_BITS = 40


class PageWide(NamedTuple):
    kind: FeatureKind
    identity: str
    label: str
    rarity: int = _UNIQUE_BITS


class PackedPart(NamedTuple):
    """`words` are the part's distinct tokens, by which the engine finds the parts that hold a name."""

    words: str
    packed: bytes


def page_wide_features(address: str | None, links: Sequence[str], contacts: Sequence[str]) -> list[PageWide]:
    site = host_of(address) if address else None
    outward = [link for link in links if host_of(link) != site]
    inward = [link for link in links if host_of(link) == site and link != address]
    found = [PageWide(FeatureKind.CONTACT, contact, contact) for contact in contacts[:_MOST_CONTACTS]]
    found += [PageWide(FeatureKind.LINK, link, link) for link in outward[:_MOST_LINKS]]
    # Links within a site are many and dull, so they go by the site's name.
    found += [PageWide(FeatureKind.SITE_LINK, link, host_of(link)) for link in inward[:_MOST_SITE_LINKS]]
    if address and site:
        found += [PageWide(FeatureKind.ADDRESS, address, address), PageWide(FeatureKind.SITE, f"site {site}", site)]
        if (folder := address.partition("?")[0].rpartition("/")[0]) not in ("", site):
            found.append(PageWide(FeatureKind.FOLDER, f"folder {folder}", folder))
        # A top-level domain says nothing of a person.
        spelt = tokens(site)[:-1] + tokens(unquote(address.removeprefix(site)))
        words = [word for word in dict.fromkeys(spelt) if len(word) > 2 and word not in stop_words()]
        found += [
            PageWide(FeatureKind.PATH_WORD, word, word, round(word_rarity(word, "en"))) for word in words[:_MOST_LINKS]
        ]
    return found


def pack_parts(
    heading: Heading, tokenised: Tokenised, occurrences: Sequence[Occurrence], page_wide: Sequence[PageWide]
) -> Iterator[PackedPart]:
    """The first part also holds the heading and the page-wide features."""
    cuts = list(_cuts(tokenised.text))
    positions = [each.position for each in occurrences]
    for start, end in pairwise(cuts):
        first, after = bisect_left(tokenised.starts, start), bisect_left(tokenised.starts, end)
        own = occurrences[bisect_left(positions, first) : bisect_left(positions, after)]
        rows = [(key, at - first, min(length, after - at), *rest) for key, at, length, *rest in own]
        labels: dict[str, int] = {}
        for each in page_wide if start == 0 else ():
            rows.append(
                (key_of(each.identity), labels.setdefault(each.label, len(labels)), 0, each.kind, each.rarity, 0)
            )
        words = tokenised.words[first:after]
        packed = pack(
            heading._replace(parts=len(cuts) - 1) if start == 0 else None,
            tokenised.text[start:end],
            [word.key for word in words],
            [offset - start for offset in tokenised.starts[first:after]],
            np.array(rows, FEATURE),
            list(labels),
        )
        yield PackedPart(" ".join(dict.fromkeys(word.folded for word in words)), packed)


def _cuts(text: str) -> Iterator[int]:
    """Parts end with a line, and no line is as long as a part."""
    start, size = 0, _LEAD_CHARACTERS
    yield start
    while len(text) - start > size:
        start, size = text.rindex("\n", start, start + size) + 1, _PART_CHARACTERS
        yield start
    yield len(text)
