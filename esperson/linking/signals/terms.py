"""Signals from the terms that a text shares with a record, and from those that it would share if it meant it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import islice
from math import log1p, log2

from esperson.linking.passages import Mention, Shared
from esperson.linking.records import Counts, KnownRecord
from esperson.linking.signals.rarity import word_bits
from esperson.linking.weights import Signals
from esperson.names.verdicts import WHOLE
from esperson.text.terms import DECADE, stem

_OPENING_TERMS = 40
_NEIGHBOURS = 40
_TERMS_OF_A_ROW = 20


def row_support(record: KnownRecord, shared: Iterable[Shared], weights: Mapping[str, float]) -> float:
    """In bits. Its `settled_terms` are compared as facts, and not again here.

    "Royal Mail" is one thing, so a phrase counts as its best term does, times the share of it that the text has.
    The more that a record says, the likelier any one of its terms is there by chance.
    """
    sizes = record.own_terms, len(record.terms) - record.own_terms
    own, from_pages = (log2(max(1, size / _TERMS_OF_A_ROW)) for size in sizes)
    best: dict[int, float] = defaultdict(float)
    found: dict[int, int] = defaultdict(int)
    for each in shared:
        if each.term not in record.settled_terms:
            place = record.terms[each.term]
            phrase = record.phrases[place]
            weight = weights[each.term] - (own if place < record.own_terms else from_pages)
            best[phrase] = max(best[phrase], weight / (1 + each.distance / 15))
            found[phrase] += record.rarities[place]
    return sum(weight * (found[phrase] / record.phrase_bits[phrase]) ** 0.7 for phrase, weight in best.items())


class Surroundings:
    """What the words round a mention say, whichever of an encyclopedia's records it means."""

    def __init__(self, mention: Mention, counts: Counts) -> None:
        self._mention, self._counts = mention, counts

    def signals(self, record: KnownRecord, shared: Iterable[Shared], weights: Mapping[str, float]) -> Signals:
        """Logarithms keep the tenth term from counting as the first did."""
        close = anywhere = opening = 0.0
        for each in shared:
            weight, place = weights[each.term], record.terms[each.term]
            close += max(0, weight - log2(1 + place / 30)) / (1 + each.distance / 5)
            anywhere += max(0, weight - log2(1 + place / 15) - log2(1 + each.distance / 10))
            opening += 1 / (1 + place / 8) / (1 + each.distance / 4)
        size = len(record.terms)
        unmatched = sum(weight for term, weight in self._neighbours.items() if term not in record.terms)
        references = log1p(max(0, self._counts.terms.get(record.name_term, 0) - 1)) / 2
        return {
            "close_terms": log1p(close / 4),
            "rare_terms": log1p(anywhere / 4),
            "opening_terms": log1p(opening * 4),
            "chance_overlap": log1p(min(len(self._mention.passage.terms), 200) * size / 1000),
            "long_record": log1p(max(0, size - 30) / 30),
            "unmatched_neighbours": log1p(unmatched / 5) * log1p(size / 30) / 2,
            "referred_to": references,
            "referred_to_in_full": references * (len(record.words) > 1),
            "like_other_mentions": self._likeness(record),
            **self._year_signals(record),
        }

    @cached_property
    def _neighbours(self) -> dict[str, float]:
        """The rare words close by, and above all the names."""
        mention, found = self._mention, defaultdict[str, float](float)
        for term, start, end in mention.around(_NEIGHBOURS // 2):
            if term[0].isalpha() and " " not in term:
                written = mention.passage.text[start:end]
                weight = max(0, min(word_bits(written), 20) - 11) * (0.3 if written.islower() else 1)
                found[term] = max(found[term], weight / (1 + mention.distance(start, end) / 3))
        return found

    @cached_property
    def _years(self) -> list[tuple[float, int]]:
        """The nearest first, each with its distance."""
        mention = self._mention
        terms = mention.around(_NEIGHBOURS)
        places = {start for term, start, _ in terms if term[0] == DECADE}
        years = ((term, start, end) for term, start, end in terms if start in places and term.isdigit())
        return sorted((mention.distance(start, end), int(term)) for term, start, end in years)

    def _year_signals(self, record: KnownRecord) -> Signals:
        if not self._years or not (listed := record.years):
            return {}
        distance, year = self._years[0]
        return {
            "same_year": max((1 / (1 + far / 3) for far, each in self._years if each in listed[:2]), default=0),
            "years_apart": log1p(max(0, min(abs(year - each) for each in listed) - 10) / 15) / (1 + distance / 30),
            "before_its_time": max(each for _, each in self._years) < min(listed[:4]) - 1,
        }

    @cached_property
    def _other_mentions(self) -> dict[str, float]:
        """The opening terms of the records that the mentions near this one may mean."""
        terms: dict[str, float] = defaultdict(float)
        own = set(self._mention.words)
        for other in {each.words: each for each in self._mention.others if own.isdisjoint(each.words)}.values():
            fitting = [option for option in other.options if not option.match.conflicts]
            likely = [option for option in fitting if option.match.relation in WHOLE] or fitting
            for option in likely:
                for term in islice(option.record.terms, _OPENING_TERMS):
                    terms[term] += 1 / len(likely)
        return terms

    def _likeness(self, record: KnownRecord) -> float:
        if not (others := self._other_mentions):
            return 0.0
        own = set(map(stem, record.words))
        opening = islice(zip(record.terms, record.rarities, strict=True), _OPENING_TERMS)
        alike = (
            min(others[term], 1.5) * max(0, min(bits, 18) - 10)
            for term, bits in opening
            if term in others and term not in own and term[0] != DECADE
        )
        return log1p(sum(alike) / 8)
