"""Whether a record's field stands near a mention, although no pattern ties it to the name. This only ever agrees."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from esperson.facts.addresses import same_address
from esperson.facts.dates import same_date
from esperson.facts.occupations import is_general, lexicon, same_occupation
from esperson.facts.organisations import bits_of, is_distinctive, organisation_value, short_names, strength_of
from esperson.facts.places import gazetteer, is_place, paths_of, same_place, specificity
from esperson.facts.reading import Nearby, Reading
from esperson.facts.values import Fact, Match
from esperson.facts.vocabulary import word_class
from esperson.names.parsing import name_words
from esperson.names.words import MINOR_WORDS
from esperson.text.urls import host_of, normalise_url

Found = tuple[float, str]
"""A strength, and the words that have it."""

_PARTS = re.compile(r"[,;()/|、（）]| -+ | at ")
_BETWEEN = r"(?:['’]s)?[\W_]{1,3}(?:(?:of|the|and|for|at|in) ){0,2}"
_MOST_WORDS = 12
_EVERYDAY_BITS = 14.5


def nearby(fact: Fact, reading: Reading) -> Found:
    """The best agreement, or a strength of 0."""
    return max(_agreements(fact, reading), default=(0.0, ""))


def _agreements(fact: Fact, reading: Reading) -> Iterator[Found]:
    kind, value = fact.kind, fact.value
    if kind in ("born", "died") and value.count("-") > 1:
        for day, closeness in reading.days(value[:4]):
            if (match := same_date(value, day.value)).verdict == "agrees" and match.strength >= 1:
                yield match.strength * max(closeness, 0.8), day.text
    elif kind == "address":
        yield from _alike(value, reading.addresses, reading, same_address)
    elif kind in ("place", "birthplace"):
        yield from _alike(value, reading.places, reading, same_place)
        yield from _towns(value, reading)
        if kind == "place" and fact.text.count(" ") > 1 and not is_place(fact.text):
            # Users also put a building or a campus here.
            yield from ((0.7 * strength, text) for strength, text in _phrases(fact.text, reading) if " " in text)
    elif kind == "occupation":
        yield from _alike(value, reading.occupations, reading, same_occupation, 0.0 if is_general(value) else 0.5)
        if value not in lexicon().lineage or " " in fact.text:
            yield from ((min(strength, 0.7), text) for strength, text in _phrases(fact.text, reading, named=False))
    elif kind in ("employer", "school", "other"):
        yield from _phrases(fact.text, reading, named=kind != "other")
        if kind != "other" and reading.passage.url:
            yield from _site(fact.text, reading.passage.url)


def _alike(
    value: str, others: Iterable[Nearby], reading: Reading, same: Callable[[str, str], Match], least: float = 0.0
) -> Iterator[Found]:
    for other in others:
        if (match := same(value, other.value)).verdict == "agrees" and match.strength >= least:
            yield match.strength * (reading.closeness_of(other.text) * other.weight), other.text


def _towns(value: str, reading: Reading) -> Iterator[Found]:
    """The parts of a place that are not listed."""
    path = paths_of(value)[0]
    for depth, town in enumerate(path, 1):
        if path[:depth] not in gazetteer().known and len(town) > (2 if town.isascii() else 1):
            strength = min(specificity(path[:depth]), strength_of(town.split()))
            # "Mobile tickets are accepted" has its capital from the sentence.
            if bits_of(town) > _EVERYDAY_BITS or reading.lower.count(town) > reading.lower.count(f". {town} "):
                yield from _uses(tuple(town.split()), strength, reading, named=True)


def _phrases(name: str, reading: Reading, *, named: bool = True) -> Iterator[Found]:
    for words, strength in _ways_to_say(name):
        yield from _uses(words, strength, reading, named=named)
    for letters in _acronyms(name):
        if letters in reading.window and (found := re.search(rf"\b{letters}\b", reading.window)):
            yield (0.5 if len(letters) == 3 else 0.7) * reading.closeness(*found.span()), letters


def _site(name: str, url: str) -> Iterator[Found]:
    """A page on tufts.edu speaks for Tufts University without naming it."""
    host = host_of(normalise_url(url) or "")
    labels = {"".join(words) for words, strength in _ways_to_say(name) if strength > 0.4}
    if not labels.union(map(str.lower, _acronyms(name))).isdisjoint(host.replace("-", "").split(".")[:-1]):
        yield 0.7, host


def _uses(words: tuple[str, ...], strength: float, reading: Reading, *, named: bool) -> Iterator[Found]:
    # Most fields are on no page, and this is by far the quickest way to see that.
    if all(word[:-1] in reading.lower for word in words) and not all(
        word in reading.name_words or word.removesuffix("s") in reading.name_words for word in words
    ):
        for found in _pattern(words).finditer(reading.lower):
            written = reading.window[found.start() : found.end()]
            # One word in lower case is that word, and no name.
            if not (
                named
                and written.islower()
                and len(words) == 1
                and (written in lexicon().nouns or not is_distinctive(written))
            ):
                yield strength * reading.closeness(*found.span()), written


@lru_cache(maxsize=1 << 12)
def _pattern(words: tuple[str, ...]) -> re.Pattern[str]:
    if not words[0].isascii():
        return re.compile(r"\s?".join(map(re.escape, words)))
    spelt = (re.escape(word[:-1]) + "['’]?s" if word[-1] == "s" else re.escape(word) for word in words)
    return re.compile(rf"(?<![a-z0-9]){_BETWEEN.join(spelt)}(?![a-z0-9])")


@lru_cache(maxsize=1 << 12)
def _ways_to_say(name: str) -> list[tuple[tuple[str, ...], float]]:
    """Each part of a name whole, and those runs of its words that mean it: "Royal Mail" is never just "Mail"."""
    ways: dict[tuple[str, ...], float] = {}
    for part in filter(str.strip, _PARTS.split(name)):
        if not organisation_value(part):
            continue
        if not part.isascii() and part.strip() > "\u3000":
            whole = re.sub(r"(?:株式|有限|合同)会社", "", part).lower().split()
            ways |= {(word,): strength_of([word]) for word in whole if len(word) > 1}
            continue
        words = [word for word in name_words(part) if word not in MINOR_WORDS][:_MOST_WORDS]
        for first in range(len(words)):
            for after in range(first + 1, len(words) + 1):
                run = words[first:after]
                if share := _share(run, whole=len(run) == len(words)):
                    ways[tuple(run)] = max(ways.get(tuple(run), 0), share * strength_of(run))
    return list(ways.items())


def _share(run: list[str], *, whole: bool) -> float:
    """How much of its strength a run of a name's words keeps."""
    own = [word for word in run if word not in word_class("organisation")]
    if not own or is_place(" ".join(run)):
        return 0.3 if whole else 0.0
    if whole:
        return 0.5 if "department" in run else 1.0
    if any(map(is_distinctive, own)):
        return 0.8
    return 0.7 if len(run) > 2 else 0.5 if len(run) == 2 else 0.0


@lru_cache(maxsize=1 << 12)
def _acronyms(name: str) -> set[str]:
    parts = filter(None, map(organisation_value, {name, *filter(str.strip, _PARTS.split(name))}))
    return {letters.upper() for part in parts for letters in short_names(part) if letters.isalpha()}
