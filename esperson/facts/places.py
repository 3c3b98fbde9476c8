"""Places by meaning: Boston lies in Massachusetts, and 横浜 in 神奈川県.

A value is a path from the broadest known place to the narrowest, such as "united states/texas/killeen". Where a name
is several places, as Portland is, the value holds each path, parted by "|".
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from esperson.facts.japanese_addresses import split_address
from esperson.facts.values import UNKNOWN, Match
from esperson.facts.vocabulary import alternatives, entries, plain, plain_each, table
from esperson.text.folding import has_japanese

Path = tuple[str, ...]

_PARTS = re.compile(r"[,;/|\n()]| - ")
_WITH_DIGITS = re.compile(r"\S*\d\S*")
_NAME = re.compile(r"[A-Z][\w.]*(?: [A-Z][\w.]*){0,2}")
_LONGEST = 4


class Gazetteer(NamedTuple):
    """`short` holds abbreviations as written, since "OR" and "Mass." are places only so, and only after a town."""

    paths: dict[str, list[Path]]
    short: dict[str, list[Path]]
    peoples: dict[str, Path]
    known: frozenset[Path]


@cache
def gazetteer() -> Gazetteer:
    paths: dict[str, list[Path]] = {}
    short: dict[str, list[Path]] = {}
    peoples: dict[str, Path] = {}
    for within, names, people, *_ in ((*row, "") for row in table("places.tsv")):
        path = (*(map(plain, within.split("/")) if within != "-" else ()), plain(entries(names)[0]))
        for name in entries(names):
            if within != "-" and (name.endswith(".") or (name.isupper() and name != "NYC")):
                short.setdefault(name.rstrip("."), []).append(path)
            else:
                paths.setdefault(plain(name), []).append(path)
        peoples |= dict.fromkeys(map(plain, entries(people)), path)
    return Gazetteer(paths, short, peoples, frozenset(path for own in paths.values() for path in own))


@cache
def _japanese_names() -> re.Pattern[str]:
    names = (name for row in table("places.tsv") for name in entries(row[1]))
    return re.compile(alternatives([name for name in names if has_japanese(name)]))


def is_place(name: str) -> bool:
    return plain(name) in gazetteer().paths


def is_region(name: str) -> bool:
    """Whether it could close an address, as "Texas", "TX" and "France" do."""
    return is_place(name) or name.rstrip(".") in gazetteer().short


def is_country(name: str) -> bool:
    return any(len(path) == 1 for path in gazetteer().paths.get(plain(name), ()))


@lru_cache(maxsize=1 << 10)
def country_value(text: str) -> str:
    """Of a cell that is known to hold a country, where DE is Germany and not Delaware."""
    if len(text) > 3 or not text.isascii() or is_country(text):
        return place_value(text)
    import pycountry

    country = pycountry.countries.get(alpha_2=text) or pycountry.countries.get(alpha_3=text)
    return place_value(getattr(country, "common_name", country.name).partition(",")[0]) if country else ""


def nationality_value(word: str) -> str:
    """Of a word such as "Welsh", or else ""."""
    return "/".join(gazetteer().peoples.get(plain(word), ()))


@lru_cache(maxsize=1 << 12)
def place_value(text: str) -> str:
    """Of a town, a region or a whole address."""
    return _resolved(split_address(text).units if has_japanese(text) else tuple(_names(text)))


@lru_cache(maxsize=1 << 14)
def _resolved(names: tuple[str, ...]) -> str:
    known = gazetteer()
    paths: list[Path] = [()]
    for name in names:
        own = known.paths.get(plain(name)) or known.short.get(name.rstrip(".")) or []
        inside = [path for path in own if any(path[: len(outer)] == outer for outer in paths)]
        if inside:
            paths = inside
        elif word := plain(name):
            paths = [path if word in path else (*path, word) for path in paths]
    return "|".join(dict.fromkeys("/".join(path) for path in paths))


def _names(text: str) -> list[str]:
    """The broadest first, down to the town. What stands before the town is a street or a building."""
    names: list[str] = []
    for part in reversed(_PARTS.split(text)):
        numbered = part.strip()[:1].isdigit()
        words = _WITH_DIGITS.sub(" ", part).split()
        while words:
            ends = (" ".join(words[-length:]) for length in range(min(_LONGEST, len(words)), 0, -1))
            if not (name := next(filter(is_region, ends), "")):
                return names if numbered or len(words) > 3 else [*names, " ".join(words)]
            names.append(name)
            del words[-len(name.split()) :]
    return names


def short_place(text: str) -> str:
    """An address without its street and postcode, and with its state spelt out."""
    if has_japanese(text):
        return "".join(split_address(text).units[:2]) or text
    return ", ".join(map(_in_full, reversed(_names(text)[-2:]))) or text


def _in_full(name: str) -> str:
    paths = gazetteer().short.get(name.rstrip("."), ())
    return paths[0][-1].title() if len(paths) == 1 and name.replace(".", "") != "DC" else name


def places_in(text: str) -> Iterator[tuple[str, str]]:
    """The listed places that a text names, each with its value."""
    if has_japanese(text):
        for name in _japanese_names().findall(text):
            yield name, place_value(name)
    names, known = _NAME.findall(text), gazetteer().paths
    for name, words in zip(names, plain_each(names), strict=True):
        if words in known:
            yield name.rstrip("."), place_value(name)


def paths_of(value: str) -> list[Path]:
    return [tuple(path.split("/")) for path in value.split("|")]


def specificity(path: Path) -> float:
    """How much it says that two people share the place. Many namesakes share a country, and few a village."""
    if path in gazetteer().known:
        return 0.1 if len(path) == 1 or path[-1] == "england" else 0.25 if _has_towns(path) else 0.35
    return 0.35 if path[-1].endswith(("市", "区", "郡")) else 0.55


@cache
def _has_towns(path: Path) -> bool:
    return any(other[:-1] == path for other in gazetteer().known)


@lru_cache(maxsize=1 << 14)
def same_place(one: str, other: str) -> Match:
    matches = [_same_path(*pair) for pair in product(paths_of(one), paths_of(other))]
    agreeing = [match for match in matches if match.verdict == "agrees"]
    return max(agreeing) if agreeing else min(matches, key=lambda match: match.strength)


def _same_path(one: Path, other: Path) -> Match:
    known = gazetteer().known
    for outer, inner in ((one, other), (other, one)):
        if outer[-1] in inner:
            above, inner_above = set(outer[:-1]), set(inner[: inner.index(outer[-1])])
            if above <= inner_above or inner_above <= above:
                return Match("agrees", specificity(outer))
    if one[:1] not in known or other[:1] not in known:
        # A town that is not listed may lie in the other place, or be a part of it.
        return UNKNOWN
    if one[0] != other[0]:
        return Match("conflicts", 0.6)
    if one[:2] != other[:2]:
        return Match("conflicts", 0.4)
    # It may be a suburb.
    return Match("conflicts", 0.3) if (one in known and other in known) or one[0] == "japan" else UNKNOWN
