"""The evidence for and against each candidate of each group of a search."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, islice
from math import log, log1p, log2
from statistics import fmean
from typing import NamedTuple

from esperson import facts
from esperson.linking.decision import is_open
from esperson.linking.keys import PageKeys, compare_contacts
from esperson.linking.mixed_groups import is_mixed
from esperson.linking.name_match import match_of
from esperson.linking.passages import Option, Shared
from esperson.linking.records import KnownRecord
from esperson.linking.scores import Score
from esperson.linking.signals.fields import field_signals, has_two_agreements, other_place_nearby
from esperson.linking.signals.rarity import rarity_of_words, shared_rarity
from esperson.linking.signals.terms import row_support
from esperson.linking.weights import Signals
from esperson.linking.windows import WantedTerms, Windows
from esperson.names import Comparison, Name, Relation, parse_name
from esperson.names.verdicts import UNRELATED, WHOLE
from esperson.text.terms import terms_in

_OPENING_TERMS = 400
_FEW_GROUPS = 3
_BEARERS_OF_A_COMMON_NAME = 15
_CANDIDATES_FOR_A_GROUP = 5
_PAGES_READ_CLOSELY, _PAGES_SKIMMED, _MENTIONS_SKIMMED = 8, 3, 2
_TERMS_OF_A_ROW = 5
_TERMS_BY_KIND = {
    "occupation": "occupation_terms",
    **dict.fromkeys(("employer", "school"), "employer_terms"),
    **dict.fromkeys(("place", "birthplace", "address"), "place_terms"),
    "other": "prose_terms",
}
_DISTINCTIVE_BITS = 17
_MOST_BITS, _WINDOW_BITS = 20, 7


class _Group(NamedTuple):
    """`terms` are by page. They and the `keys` are only those of some record."""

    pages: Sequence[Windows]
    terms: list[dict[str, Shared]]
    keys: dict[str, str]


def assess_groups(
    name: Name,
    groups: Sequence[Sequence[Windows]],
    records: Sequence[KnownRecord],
    kept: Sequence[KnownRecord],
    keys: PageKeys,
) -> list[list[Score]]:
    """Each group's likeliest few of the `records`, and all that are `kept`."""
    own = {term for each in (name, *name.aliases) for term, _, _ in terms_in(each.text)}
    records_with: dict[str, list[KnownRecord]] = {}
    for record in records:
        for term in chain(islice(record.terms, min(record.own_terms, _OPENING_TERMS)), _from_pages(record)):
            if term not in own:
                records_with.setdefault(term, []).append(record)
    wanted = WantedTerms(records_with.keys())
    read = [
        _Group(pages, [page.find(wanted) if records_with else {} for page in pages], keys.of(pages)) for pages in groups
    ]
    spread = Counter(term for group in read for term in set().union(*group.terms))
    assessed = []
    for group in read:
        keyed = keys.owners(group.pages)
        shared = _shared(group, records_with)
        likeliest = sorted(records, key=lambda record: -len(shared.get(record, ())))[:_CANDIDATES_FOR_A_GROUP]
        scores = [
            _score(name, group, each, shared.get(each, []), spread)
            for each in dict.fromkeys([*kept, *keyed, *likeliest])
        ]
        for score in scores:
            score.cue = "key" if score.option.record in keyed else None
            score.signals["namesakes"] = log(max(len(groups), _likely_bearers(score)))
            # With so few bearers, a group is not cleared merely because nothing speaks for it.
            score.unchecked |= len(groups) <= _FEW_GROUPS and not score.has_conflict and not score.option.match.loose
        assessed.append(scores)
    _compare(assessed)
    return assessed


def _likely_bearers(score: Score) -> float:
    """The one John Smith in a small archive is no likelier the client for being alone there."""
    record = score.option.record
    return _BEARERS_OF_A_COMMON_NAME ** (1 - shared_rarity(score.written, record) / 2) if record.is_private else 1


def _from_pages(record: KnownRecord) -> list[str]:
    return list(islice(record.terms, record.own_terms, record.own_terms + _OPENING_TERMS))


def _shared(group: _Group, records_with: Mapping[str, list[KnownRecord]]) -> dict[KnownRecord, list[Shared]]:
    closest = sorted(chain.from_iterable(page.values() for page in group.terms), key=lambda each: -each.distance)
    shared: dict[KnownRecord, list[Shared]] = {}
    for term, place in sorted({each.term: each for each in closest}.items()):
        for record in records_with[term]:
            shared.setdefault(record, []).append(place)
    return shared


def _score(name: Name, group: _Group, record: KnownRecord, shared: list[Shared], spread: Counter[str]) -> Score:
    # A term that many of the name's groups have tells them apart the less.
    weights = {
        term: max(0, min(record.rarities[record.terms[term]], _MOST_BITS) - _WINDOW_BITS - log2(spread[term]))
        for term, *_ in shared
    }
    written, match = _name_of(name, group.pages, record)
    score = Score(Option(record, match), written, shared=sorted(shared, key=lambda each: -weights[each.term]))
    fields = facts.compare(record.facts, _readings(group, weights)) if record.facts else []
    score.fields = [*fields, *compare_contacts(record, group.keys, None)]
    if is_open(score):
        score.support = row_support(record, shared, weights)
        score.cosine = len(shared) / len(record.terms) if shared else 0.0
        score.unchecked = not record.terms and all(fact.kind in ("entity", "gender") for fact in record.facts)
        score.is_mixed = is_mixed(record, fields, group.pages)
        score.signals = _signals(score, group, weights)
    return score


def _readings(group: _Group, weights: Mapping[str, float]) -> list[facts.Reading]:
    """Facts take most of the time, so only the pages that share most with the record are read closely."""
    sharing = [(_on_page(terms, weights), page) for terms, page in zip(group.terms, group.pages, strict=True)]
    best = sorted(sharing, key=lambda each: -each[0])[:_PAGES_READ_CLOSELY]
    return [
        reading
        for place, (support, page) in enumerate(best)
        if support or place < _PAGES_SKIMMED
        for reading in (page.readings if support else page.readings[:_MENTIONS_SKIMMED])
    ]


def _signals(score: Score, group: _Group, weights: Mapping[str, float]) -> Signals:
    record, match = score.option.record, score.option.match
    signals = field_signals(score.fields, record) | {
        "constant": 1,
        "loose_name": match.loose,
        "two_agreements": has_two_agreements(score.fields),
        "record_length": log1p(max(record.own_terms, _TERMS_OF_A_ROW) / 10),
        "group_size": log(len(group.pages)),
    }
    for name, some in _terms_by_signal(score, weights).items():
        signals[name] = log1p(fmean(_on_page(terms, some) for terms in group.terms) / 6)
    if not record.is_person and not match.loose:
        signals["rare_name_of_a_thing"] = rarity_of_words(record.name)
    if readings := group.pages[0].readings:
        signals["other_place_nearby"] = other_place_nearby(readings[0], score.fields, record)
    return signals


def _terms_by_signal(score: Score, weights: Mapping[str, float]) -> dict[str, dict[str, float]]:
    record, found = score.option.record, defaultdict[str, dict[str, float]](dict)
    agreeing = {_TERMS_BY_KIND.get(each.kind) for each in score.fields if each.verdict == "agrees"}
    for shared in score.shared:
        term, place = shared.term, record.terms[shared.term]
        if place >= record.own_terms or record.is_described:
            # The more prose there is, the less each term of it counts.
            size = record.own_terms if place < record.own_terms else len(record.terms) - record.own_terms
            found["prose_terms"][term] = max(0, weights[term] - log2(max(1, size / _TERMS_OF_A_ROW)))
        elif (name := _TERMS_BY_KIND.get(record.kinds_of_terms.get(term, "other"))) and (
            name in agreeing or record.rarities[place] >= _DISTINCTIVE_BITS or not _is_a_plain_word(shared)
        ):
            found[name][term] = weights[term]
    return found


def _is_a_plain_word(shared: Shared) -> bool:
    """Neither "electric" nor "General admission…" is any sign of General Electric."""
    text, start = shared.text, shared.start
    opens_a_sentence = text[start].isupper() and " " not in shared.term and text.endswith(". ", 0, start)
    return opens_a_sentence or text[start].islower()


def _on_page(terms: Mapping[str, Shared], weights: Mapping[str, float]) -> float:
    return sum(weights.get(term, 0) / (1 + each.distance / 15) for term, each in terms.items())


def _name_of(asked: Name, pages: Sequence[Windows], record: KnownRecord) -> tuple[Name, Comparison]:
    """The group's closest form of the name, unless as many pages have one that conflicts as have the very same."""
    forms = Counter(page.page.name or asked.text for page in pages)
    matches = [(name, match_of(name, record) or UNRELATED) for name in map(parse_name, forms)]
    conflicting = [(name, match) for name, match in matches if match.conflicts]
    same = sum(forms[name.text] for name, match in matches if match.relation is Relation.SAME)
    if conflicting and sum(forms[name.text] for name, _ in conflicting) >= same:
        near = [each for each in conflicting if each[1].relation is Relation.CONFLICT]
        # A page may have the name only in part, or one of the record's aliases beside another's.
        if near or not any(match.relation in WHOLE for _, match in matches):
            return (near or conflicting)[0]
    return min(matches, key=lambda each: each[1].distance)


def _compare(groups: Sequence[Sequence[Score]]) -> None:
    """A record's person is more likely the group that fits it best, and the more so the further the next one trails."""
    by_record: dict[KnownRecord, list[tuple[float, Score]]] = {}
    for score in filter(is_open, chain.from_iterable(groups)):
        fit = log1p(score.support / 6) + sum(
            each.strength * (1 if each.verdict == "agrees" else -0.5)
            for each in score.fields
            if each.verdict != "unknown"
        )
        by_record.setdefault(score.option.record, []).append((fit, score))
    for scores in by_record.values():
        second = sorted([0.0, 0.0, *(fit for fit, _ in scores)])[-2]
        for fit, score in scores:
            score.signals["leads_other_groups"] = min(max(0, fit - second), 1.5)
