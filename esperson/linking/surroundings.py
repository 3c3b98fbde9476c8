"""What the words round a mention say, whichever record it means."""

import re
from functools import lru_cache

from esperson.facts.kinds import KIND_OF_WORD, KIND_WORD, PLACE
from esperson.linking.passages import Mention
from esperson.text.terms import DECADE, bits_of, terms_in

_EDGE_CHARACTERS = 30
_KIND_CHARACTERS = 250
_NEIGHBOURS = 20
_COMMON_BITS = 8
_UNLISTED_BITS = 24
_OPENING, _CLOSING = tuple('"“『「'), tuple('"”』」')
_AFTER_IN = re.compile(r"\b[Ii]n $")
_REGION = re.compile(r" ?, ([A-Z]\w+)")
_QUALIFIER_AFTER = re.compile(r" ?[(（]([^)）]{2,25})[)）]|, ([A-Z]\w+)| - (\S+)")
_QUALIFIER_BEFORE = re.compile(r"([一-龥ァ-ー]{2,8})[の・ ]?[「『]?$")
_AREA_ENDINGS = "県市区町村"

word_bits = lru_cache(maxsize=1 << 16)(bits_of)


class Surroundings:
    def __init__(self, mention: Mention) -> None:
        text = mention.passage.text
        self.before = text[max(0, mention.start - _EDGE_CHARACTERS) : mention.start]
        self.after = text[mention.end : mention.end + _EDGE_CHARACTERS]
        # Case says something only in a text that has both.
        self.lower_case = mention.text.islower() and mention.passage.has_capitals
        self.capitalised = mention.text[0].isupper() and mention.passage.language != "ja"
        self.quoted = self.before.endswith(_OPENING) and self.after.startswith(_CLOSING)
        self.after_in = _AFTER_IN.search(self.before) is not None
        self.region = found[1] if (found := _REGION.match(self.after)) else ""
        """As far as it is spelt: "Colo" in "Vail, Colo."."""
        self.rarity = _rarity(mention.text)
        self.kinds = _kinds(mention, self.after_in)
        self.qualifiers = self._qualifiers()
        self.neighbours: dict[str, float] = {}
        self.years: dict[str, float] = {}
        self.decades: list[int] = []
        self.areas: set[str] = set()
        for term, start, end in mention.around(_NEIGHBOURS):
            self._note(term, text[start:end], 1 / (1 + mention.distance(start, end) / 3))

    def _note(self, term: str, written: str, closeness: float) -> None:
        if term[0] == DECADE:
            self.decades.append(int(term[1:]))
        elif term[0].isdigit():
            if is_year(term):
                self.years[term] = max(self.years.get(term, 0), closeness)
        elif " " not in term:
            weight = max(0, min(word_bits(written), 20) - 11) * (0.3 if written.islower() else 1) * closeness
            self.neighbours[term] = max(self.neighbours.get(term, 0), weight)
            if is_area(term):
                self.areas.add(term)

    def _qualifiers(self) -> list[list[str]]:
        """The terms of what pins the name down, as in "Paris, Texas" and 鎌倉の長谷寺."""
        found = (
            _QUALIFIER_AFTER.match(self.after),
            not self.before.isascii() and _QUALIFIER_BEFORE.search(self.before),
        )
        terms = ([term for term, _, _ in terms_in(each[each.lastindex or 0])] for each in found if each)
        return list(filter(None, terms))


def is_year(term: str) -> bool:
    return len(term) == 4 and term.isdigit()


def is_area(term: str) -> bool:
    return term[-1] in _AREA_ENDINGS and len(term) == 2


def _rarity(name: str) -> float:
    """From 0 for everyday words to 3 for a name that few others would bear."""
    return min(sum(max(0, _name_bits(word) - _COMMON_BITS) for word in re.findall(r"\w+", name[:200])), 30) / 10


def _name_bits(word: str) -> float:
    """A run of Japanese that the word list lacks is probably several words."""
    bits = word_bits(word)
    return bits if word.isascii() or bits < _UNLISTED_BITS else 12 + 2 * len(word)


def _kinds(mention: Mention, after_in: bool) -> dict[str, float]:
    """How closely each kind of thing is spoken of, from 0 to 1."""
    kinds = {PLACE: 0.7} if after_in else {}
    offset = max(0, mention.start - _KIND_CHARACTERS)
    for word in KIND_WORD.finditer(mention.passage.text[offset : mention.end + _KIND_CHARACTERS].lower()):
        if kind := KIND_OF_WORD.get(word[0]) or KIND_OF_WORD.get(word[0].removesuffix("s")):
            start, end = offset + word.start(), offset + word.end()
            if end <= mention.start or start >= mention.end:
                kinds[kind] = max(kinds.get(kind, 0), 1 / (1 + mention.distance(start, end) / 2))
    return kinds
