"""The features of a page that have no place in its text: its address, links and contacts."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from esperson.features.pages.occurrences import Occurrence
from esperson.features.pages.packed import FeatureKind, identity_of, key_of
from esperson.features.stop_words import stop_words
from esperson.text.folding import tokens
from esperson.text.rarity import word_rarity
from esperson.text.urls import host_of

_MOST_CONTACTS = 30
_MOST_LINKS = 60
_MOST_SITE_LINKS = 100
_UNIQUE_BITS = 40


class _PageWide(NamedTuple):
    kind: FeatureKind
    identity: str
    label: str
    rarity: int = _UNIQUE_BITS


def page_wide_features(
    address: str | None, links: Sequence[str], contacts: Sequence[str]
) -> tuple[list[Occurrence], list[str]]:
    """The features, and the labels that they point to."""
    labels: dict[str, int] = {}
    rows = [
        Occurrence(key_of(each.identity), labels.setdefault(each.label, len(labels)), 0, each.kind, each.rarity)
        for each in _features(address, links, contacts)
    ]
    return rows, list(labels)


def _features(address: str | None, links: Sequence[str], contacts: Sequence[str]) -> list[_PageWide]:
    site = host_of(address) if address else None
    outward = [link for link in links if host_of(link) != site]
    inward = [link for link in links if host_of(link) == site and link != address]
    found = [_PageWide(FeatureKind.CONTACT, contact, contact) for contact in contacts[:_MOST_CONTACTS]]
    found += [_PageWide(FeatureKind.LINK, link, link) for link in outward[:_MOST_LINKS]]
    # Links within a site are many and dull, so they go by the site's name.
    found += [_PageWide(FeatureKind.SITE_LINK, link, host_of(link)) for link in inward[:_MOST_SITE_LINKS]]
    if address and site:
        found += [_PageWide(FeatureKind.ADDRESS, address, address), _PageWide(FeatureKind.SITE, f"site {site}", site)]
        if (folder := address.partition("?")[0].rpartition("/")[0]) not in ("", site):
            found.append(_PageWide(FeatureKind.FOLDER, f"folder {folder}", folder))
        # A top-level domain says nothing of a person.
        spelt = tokens(site)[:-1] + tokens(unquote(address.removeprefix(site)))
        words = [word for word in dict.fromkeys(spelt) if len(word) > 2 and word not in stop_words()]
        found += [
            _PageWide(FeatureKind.PATH_WORD, identity_of(word), word, round(word_rarity(word, "en")))
            for word in words[:_MOST_LINKS]
        ]
    return found
