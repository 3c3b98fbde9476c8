"""Entities and phrases of English text, by capitals and stop words. It costs a small part of what the model does.

It reads what the model is poor at or has no time for: menus, lists, table rows, and the far end of long pages.
"""

from collections.abc import Iterator, Mapping

import regex

from esperson.features.analyser import Analysis, Entity, EntityKind, Stretch
from esperson.features.stop_words import stop_words
from esperson.text.rarity import word_rarity
from esperson.text.word_lists import words as word_list

_CAPITALISED = r"(?:\p{Lu}\.|\p{Lu}[\p{L}\p{M}]++(?:[-&]\p{L}++|['’]\p{L}{2,}+)*+)"
_PROPER_NAME = regex.compile(rf"\b{_CAPITALISED}(?: (?:(?:of|for|de|van|von|&) )?{_CAPITALISED}){{0,5}}")
_WORDS_IN_A_ROW = regex.compile(r"\p{L}{2,}+(?: \p{L}{2,}+)++")
_LONGEST_PHRASE = 4
# Bits: rarer than about one word in 30,000, as most family names are and most menu words are not.
_NAME_RARITY = 15.0


def analyse_by_rule(text: str, known: Mapping[str, EntityKind]) -> Analysis:
    """`known` holds the kinds that the model gave to names elsewhere on the page."""
    return Analysis(list(_entities(text, known)), list(_phrases(text)))


def capitalised_runs(text: str) -> Analysis:
    """Each run of two or more capitalised words, as a proper name of no known kind."""
    return Analysis([each._replace(kind="other") for each in _entities(text, {})])


def _entities(text: str, known: Mapping[str, EntityKind]) -> Iterator[Entity]:
    for found in _PROPER_NAME.finditer(text):
        words = found[0].lower().split()
        start = found.start()
        while words and words[0] in stop_words():
            start += len(words.pop(0)) + 1
        if words and (kind := known.get(text[start : found.end()]) or _guess_kind(words)):
            yield Entity(start, found.end(), kind)


def _guess_kind(words: list[str]) -> EntityKind | None:
    if len(words) == 1:
        return None
    if not word_list("esperson.features", "organisation_words.txt").isdisjoint(words):
        return "organisation"
    if not word_list("esperson.features", "location_words.txt").isdisjoint((words[0], words[-1])):
        return "location"
    full = [word for word in words if not word.endswith(".")]
    if len(words) <= 3 and full and stop_words().isdisjoint(full):
        rarities = [word_rarity(word, "en") for word in full]
        if len(full) < len(words) or (
            min(rarities) >= _NAME_RARITY - 3 and sum(rarities) >= _NAME_RARITY * len(full) + 2
        ):
            return "person"
    return "other"


def _phrases(text: str) -> Iterator[list[Stretch]]:
    stop = stop_words()
    for found in _WORDS_IN_A_ROW.finditer(text):
        run: list[Stretch] = []
        start = found.start()
        for word in [*found[0].split(" "), ""]:
            if word and word.lower() not in stop and not (word.islower() and word.endswith(("ed", "ly"))):
                run.append((start, start + len(word)))
            else:
                if 1 < len(run) <= _LONGEST_PHRASE:
                    yield run
                run = []
            start += len(word) + 1
