"""Reads the rest of a person's name round a family name in a text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import regex

from esperson.names import lexicon
from esperson.names.comparison import compare
from esperson.names.forms import usual_surnames
from esperson.names.parsing import Name, parse_name
from esperson.names.personal import GENERATIONS, PARTICLES, is_title
from esperson.names.romanisation import is_pinyin
from esperson.names.runs import INITIAL, PARTICLE, QUOTED, SUFFIX, WORD
from esperson.names.verdicts import WHOLE, Relation
from esperson.names.words import split_words
from esperson.text.rarity import word_rarity

_BEFORE = regex.compile(
    rf"(?r)(?<!\p{{Latin}})(?:(?:{WORD}|{INITIAL}|{PARTICLE}|{QUOTED})(?:[ \u00a0]|(?<=\.)-?)){{0,5}}(?:\p{{L}}+[-'’])?"
)
_AFTER = regex.compile(rf"(?:-{WORD})?(?:,? {SUFFIX}\.?|(?:,? |,|(?<=\.)-?)(?:{WORD}|{INITIAL})){{0,3}}")
_BEFORE_IN_LOWER_CASE = regex.compile(r"(?r)(?<!\p{L})\p{L}+ (?:\p{L}\.? )?")
_AFTER_IN_LOWER_CASE = regex.compile(r"(?:, ?\p{L}+)?")
_ITEM = regex.compile(r"[\"“(]?\p{L}[\p{L}\p{M}\u00ad'’]*(?:-\p{L}[\p{L}\p{M}\u00ad]*)*\.?[\"”)]?")
_LAST_WORD = regex.compile(r"(?r)\p{L}+")
_POSSESSIVE = ("'s", "’s")
_RARE_BITS = 17.5
_REACH = 60


class Written(NamedTuple):
    """One mention. It is `loose` if many other names would be written so: initials, or a family name alone."""

    start: int
    end: int
    name: Name
    loose: bool = False


class NameAround:
    """For the names that were searched for. One of a single word stands for every bearer of that family name."""

    def __init__(self, names: Sequence[Name]) -> None:
        full = [name._replace(kind="person", aliases=()) for name in names if name.given]
        # A hit that was given, not found, may have another middle name or generation, and should show it.
        self._names = full + [
            name._replace(middle=(), generation="") for name in full if name.middle or name.generation
        ]
        # Or another second surname: Ruiz Soto for Ruiz Pardo.
        halves = [(name, word) for name in full for word in usual_surnames(name) if word in _all_but_last(name)]
        self._names += [name._replace(middle=(), family=(word,), generation="") for name, word in halves]
        self._first_surnames = {word for _, word in halves}
        self._is_open = len(full) < len(names)
        self._words = {word for name in names for word in (*name.words, "".join(name.given))}
        self._given = set() if self._is_open else {name.given[0] for name in full if len(name.given[0]) > 1}
        self._read = lru_cache(maxsize=1 << 12)(self._read_window)

    def at(self, text: str, start: int, end: int) -> Written | None:
        """None if the family name is someone else's."""
        is_lower = text[start:end].islower()
        left, right = (_BEFORE_IN_LOWER_CASE, _AFTER_IN_LOWER_CASE) if is_lower else (_BEFORE, _AFTER)
        last = after.end() if (after := right.match(text, end)) else end
        if not is_lower and (found := self._plainly(text, start, end, last)):
            return found
        before = left.match(text, max(0, start - _REACH), start)
        return self._within(text, before.start() if before else start, start, end, last)

    def _plainly(self, text: str, start: int, end: int, last: int) -> Written | None:
        """Most mentions are just the given name and the family name. Without their surroundings they are read once."""
        given = text[max(0, start - _REACH) : start].rpartition("\n")[2].removesuffix(" ").rpartition(" ")[2]
        if not (given.lower() in self._given and given[0].isupper() and text[start - 1] == " "):
            return None
        following = split_words(text[end:last])[:1] if last > end else ()
        if following and (text[end] == "-" or following[0] in GENERATIONS or following[0] in self._words):
            return None
        if following and self._first_surnames:
            return None
        found = self._within(text, first := start - len(given) - 1, start, end, end)
        return found if found and found.start == first and not found.loose else None

    def _within(self, text: str, first: int, start: int, end: int, last: int) -> Written | None:
        found = self._read(text[first:last], start - first, end - first)
        return found and Written(first + found.start, first + found.end, found.name, found.loose)

    def _read_window(self, text: str, start: int, end: int) -> Written | None:
        window = _Window(text, start, end, self._words, self._first_surnames)
        # Of "On Monday Li Xu" the shortest reading is right, and of "Smith, John Q." the longest.
        by_initials = None
        for found in chain(window.forwards(shortest_first=True), window.turned()):
            if by_initials and found.name.words[0] not in self._words and found.start < by_initials.start:
                continue
            if (relation := self._relation(found.name)) is Relation.INITIALS:
                by_initials = by_initials or found._replace(loose=True)
            elif relation in WHOLE:
                return found
        if by_initials:
            return by_initials
        if self._is_open:
            readings = chain(window.forwards(), window.turned())
            bearers = (each for each in readings if _has_a_given_name(each.name, text[start:end]))
            if bearer := next(bearers, None):
                return bearer._replace(loose=len(bearer.name.given[0]) == 1)
        elif window.follows_a_given_name() or text[start:end].islower():
            return None
        return Written(start, end, parse_name(text[start:end]), loose=True)

    def _relation(self, written: Name) -> Relation:
        found = (compare(written, name).relation for name in self._names)
        return min(found, key=lambda relation: relation.value, default=Relation.UNRELATED)


class _Window:
    """The words round a family name. It is the words from `_first` to `_last`, and `sought` are the searched name's."""

    def __init__(self, text: str, start: int, end: int, sought: set[str], first_surnames: set[str]) -> None:
        self._text, self._sought, self._first_surnames = text, sought, first_surnames
        self._spans = [item.span() for item in _ITEM.finditer(text)] or [(start, end)]
        self._words = ["".join(split_words(_trimmed(text[slice(*span)]))) for span in self._spans]
        own = [at for at, span in enumerate(self._spans) if span[0] < end and start < span[1]] or [0]
        self._first, self._last = own[0], own[-1]

    def forwards(self, *, shortest_first: bool = False) -> Iterator[Written]:
        """The ways to read it with the given name first, from the longest unless told otherwise."""
        last = self._last
        while last + 1 < len(self._words) and self._goes_on(last):
            last += 1
        starts = filter(self._may_start, range(self._first + (last > self._first))[:: -1 if shortest_first else 1])
        return (self._reading(at, last) for at in starts if not self._runs_over_a_name(at))

    def _runs_over_a_name(self, first: int) -> bool:
        """As lists without commas do: "Ida Crane Otis Crane", and "Ida Marie Kowalczyk Otis Crane"."""
        between = [word for word in self._words[first + 1 : self._first] if len(word) > 1 and word not in PARTICLES]
        if self._words[self._first] in between[:-1]:
            return True
        strange = [word for word in between if word not in self._sought]
        return len(strange) > 1 and not all(map(_is_given, strange[:-1])) and _is_given(strange[-1])

    def turned(self) -> Iterator[Written]:
        """The ways to read it with the family name first, from the longest."""
        first = self._last + 1
        before = self._words[self._first - 1] if self._first else ""
        if first == len(self._words) or self.follows_a_given_name() or (is_pinyin(before) and self._has_comma(first)):
            return
        if self._words[first + 1 : first + 2] == [self._words[self._first]]:
            # A heading before the name, as in "Crane Otis Crane".
            return
        last = first
        while last + 1 < len(self._words) and not self._has_comma(last + 1):
            if not self._is_a_middle_name(last + 1):
                # In "Smith, John Adams" the comma only divides a list.
                if self._has_comma(first) and last == first and len(self._words[first]) > 1:
                    return
                break
            last += 1
        yield from (self._reading(self._first, at) for at in range(last, first - 1, -1))

    def _has_comma(self, at: int) -> bool:
        """Before this word."""
        return "," in self._text[self._spans[at - 1][1] : self._spans[at][0]]

    def _is_a_middle_name(self, at: int) -> bool:
        word = self._words[at]
        if len(word) == 1 or word in self._sought or word in GENERATIONS or self._words[at - 1] + word in self._sought:
            return True
        return lexicon.is_given_name(word) and not lexicon.is_western_family_name(word) and not is_pinyin(word)

    def follows_a_given_name(self) -> bool:
        before = self._words[self._first - 1] if self._first else ""
        return _is_given(before) and not is_title(before) and before not in PARTICLES

    def _reading(self, first: int, last: int) -> Written:
        start = self._spans[first][0]
        before, hyphen, rest = self._text[start : self._spans[first][1]].lower().rpartition("-")
        # A hyphen may stand for a dash, as in "Gallery-Frank Keller".
        if (
            first < self._first
            and rest in self._sought
            and len(before) > 3
            and not _is_given(before)
            and not is_pinyin(before)
        ):
            start += len(before + hyphen) if before not in self._sought else 0
        written = _trimmed(self._text[start : self._spans[last][1]])
        return Written(start, start + len(written), parse_name(written, "person"))

    def _goes_on(self, at: int) -> bool:
        """Past the family name there is only a generation, or a second surname if two were asked for."""
        word, (start, end) = self._words[at + 1], self._spans[at]
        if at == 0 or self._text.endswith(_POSSESSIVE, start, end):
            return False
        if word in GENERATIONS:
            return len(word) < 4 and (word != "v" or at + 2 == len(self._words))
        is_another = self._words[at] in self._first_surnames and (
            lexicon.is_western_family_name(word) or word_rarity(word, "en") > _RARE_BITS
        )
        return self._text[end : self._spans[at + 1][0]] == " " and (word in self._sought or is_another)

    def _may_start(self, at: int) -> bool:
        """The J of "Mary J. Smith" starts no name, and nor does a title."""
        word, before = self._words[at], self._words[at - 1] if at else ""
        if (is_title(word) and word not in self._sought) or not self._text[self._spans[at][0]].isalpha():
            return False
        return not (len(word) == 1 and _is_given(before) and not is_title(before))


def _all_but_last(name: Name) -> tuple[str, ...]:
    return (*name.middle, *name.family)[:-1]


def _has_a_given_name(name: Name, family: str) -> bool:
    if not name.given or any(map(is_title, name.words)) or "".join(name.given) == "".join(split_words(family)):
        return False
    if name.middle or name.ordered:
        return all(map(_is_given, (name.given[0], *name.middle)))
    return _is_given(name.given[0]) or word_rarity(name.given[0], "en") > _RARE_BITS


def _is_given(word: str) -> bool:
    return len(word) == 1 or lexicon.is_given_name(word)


def _trimmed(written: str) -> str:
    """Without what ends the sentence or makes it a possessive. An initial and "Jr." keep their full stops."""
    if written.endswith(".") and (last := _LAST_WORD.search(written)) and len(last[0]) > 1:
        written = written if last[0].lower() in ("jr", "sr") else written[:-1]
    return written[:-2] if written.endswith(_POSSESSIVE) else written
