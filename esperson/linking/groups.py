"""Links groups of hits to records. Every group has the name, so only context and keys can tell which is whose."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from math import log2
from typing import NamedTuple

from esperson.features.records.documents import record_document
from esperson.features.records.lookups import close_lookup, wide_lookup
from esperson.linking.excerpts import Excerpt, Sought
from esperson.linking.name_match import match_of
from esperson.linking.records import Counts, KnownRecord, Table
from esperson.linking.results import Candidate, GroupLink, LinkedRecord, Status
from esperson.linking.scores import KEY_PROBABILITY
from esperson.linking.settings import LinkingSettings
from esperson.linking.weights import Signals, fitted, probabilities
from esperson.names import parse_name
from esperson.names.verdicts import WHOLE, Relation
from esperson.text.folding import has_japanese, language_of
from esperson.text.keys import CODE, URL, possible_keys
from esperson.text.terms import context_in, terms_in
from esperson.values import Span

_MOST_NAMESAKES = 1000
_LEADING_TERMS = 300
_CLOSE_SOUND = 0.85
_USUAL_CHARACTERS, _USUAL_TERMS = 400, 20
_NO_TABLE = Counts(0, {}, {})
_MOST_BITS = 14
_CONVINCING_BITS = 40


class Case(NamedTuple):
    """One group's evidence for each record that it has anything in common with."""

    evidence: dict[KnownRecord, Signals]
    key_holders: list[KnownRecord]


class GroupLinker:
    """Links the groups of one search. With `sought`, no other record is a candidate."""

    def __init__(self, name: str, table: Table, settings: LinkingSettings, sought: Sought | None = None) -> None:
        self._name, self._table, self._settings, self._sought = name, table, settings, sought

    @cached_property
    def _records(self) -> list[KnownRecord]:
        if not self._sought:
            return _namesakes(self._name, self._table)
        record = KnownRecord.of({"_id": self._sought.record.id, "_source": record_document(self._sought.record, None)})
        record.add(context_in(_context(self._sought.confirmed)))
        return [record]

    def has_candidates(self) -> bool:
        """If not, every answer is "no candidate", and the caller need not make the excerpts."""
        return bool(self._records)

    def __call__(self, groups: Sequence[Sequence[Excerpt]]) -> list[GroupLink]:
        if not self._records:
            return [GroupLink(reason="no candidate") for _ in groups]
        cases = weigh_groups(self._name, list(map(_context, groups)), self._table, self._records)
        return list(map(self._link, cases))

    def _link(self, case: Case) -> GroupLink:
        chances = dict(zip(case.evidence, probabilities(case.evidence.values(), fitted("groups")), strict=True))
        if self._settings.key_cue and len(case.key_holders) == 1:
            chances = {case.key_holders[0]: KEY_PROBABILITY}
        candidates = tuple(
            Candidate(record.id, record.name, round(chance, 4), 1.0, 0.0, 0.0, status=self._status(chance))
            for record, chance in sorted(chances.items(), key=lambda each: -each[1])[:3]
        )
        if candidates and (best := candidates[0]).status == "match":
            return GroupLink(LinkedRecord(best.id, best.name, best.confidence), candidates)
        return GroupLink(None, candidates, "too little evidence")

    def _status(self, chance: float) -> Status:
        return "match" if chance > self._settings.group_threshold else "possible" if chance > 0.05 else "no"


def _context(pages: Sequence[Excerpt]) -> str:
    return "\n".join(
        page.text[max(0, span.start - 300) : span.end + 300]
        for page in pages[:8]
        for span in page.mentions[:2] or (Span(0, 300),)
    )


def link_groups(
    name: str, contexts: Sequence[str], table: Table, settings: LinkingSettings
) -> list[LinkedRecord | None]:
    """In two round trips, or one if no record has the name. Both methods link groups in this way."""
    return [decide(case, settings, fitted("groups")) for case in weigh_groups(name, contexts, table)]


def weigh_groups(name: str, contexts: Sequence[str], table: Table, known: Sequence[KnownRecord] = ()) -> list[Case]:
    if not contexts or not (profiles := known or _namesakes(name, table)):
        return [Case({}, []) for _ in contexts]
    holders: dict[str, list[KnownRecord]] = {}
    own = {term for term, _, _ in terms_in(name)}
    for profile in profiles:
        for value in (*profile.keys, *(term for term, place in profile.terms.items() if place < _LEADING_TERMS)):
            if value not in own:
                holders.setdefault(value, []).append(profile)
    terms = [holders.keys() & chain.from_iterable(map(_terms_of, set(context.split()))) for context in contexts]
    keys = _keys_in(contexts, {key for profile in profiles for key in profile.keys})
    records, held = table.counts({"context": sorted(set().union(*terms)), "keys": sorted(set().union(*keys))})
    counts = Counts(records, held["context"], held["keys"])
    spread = Counter(chain.from_iterable(terms))
    evidence = [
        _evidence(found, len(context), holders, counts, spread) for context, found in zip(contexts, terms, strict=True)
    ]
    _compare(evidence)
    return [
        Case(each, list({holders[key][0]: None for key in found if counts.keys.get(key) == 1}))
        for each, found in zip(evidence, keys, strict=True)
    ]


def _namesakes(name: str, table: Table) -> list[KnownRecord]:
    if not (words := parse_name(name).words):
        return []
    lookup = wide_lookup(close_lookup(parse_name(name)), parse_name(name), in_japanese=False)
    profiles = []
    for profile in map(KnownRecord.of, table.candidates([lookup], _MOST_NAMESAKES)[0]):
        if match := match_of(parse_name(name), profile):
            family_name = Relation.BEGINNING if has_japanese(name) else Relation.ENDING
            if (
                match.relation in WHOLE
                or (match.relation is Relation.SOUND and match.similarity >= _CLOSE_SOUND)
                or (len(words) == 1 and match.relation is family_name)
            ):
                profiles.append(profile)
    return profiles


@lru_cache(maxsize=1 << 15)
def _terms_of(word: str) -> tuple[str, ...]:
    return tuple(term for term, _, _ in terms_in(word))


def _keys_in(contexts: Sequence[str], wanted: set[str]) -> list[set[str]]:
    """Looking for a sort of key costs more than all the rest, so only the sorts that are wanted are looked for."""
    if not wanted:
        return [set() for _ in contexts]
    urls, codes = (any(key.startswith(sort) for key in wanted) for sort in (URL, CODE))
    found = (possible_keys(context, language_of(context), urls=urls, codes=codes) for context in contexts)
    return [wanted.intersection(key.value for key in keys) for keys in found]


def _evidence(
    terms: set[str], length: int, holders: Mapping[str, list[KnownRecord]], counts: Counts, spread: Counter[str]
) -> dict[KnownRecord, Signals]:
    # The longer the context and the record, and the more groups that share a term, the likelier it is there by chance.
    dilution = log2(max(1, length / _USUAL_CHARACTERS)) / 2
    shared: dict[KnownRecord, dict[str, float]] = {}
    for term in sorted(terms):
        for profile in holders[term]:
            bits = min(_weight(term, profile, counts), _MOST_BITS) - dilution - log2(spread[term]) / 2
            bits -= log2(max(1, len(profile.terms) / _USUAL_TERMS * 2**dilution))
            shared.setdefault(profile, {})[term] = max(0, bits) / (1 + profile.terms[term] / 30)
    evidence = {}
    for profile, weights in shared.items():
        facts = len({profile.phrases[profile.terms[term]] for term, weight in weights.items() if weight > 1})
        phrases = profile.phrases[-1] - profile.phrases[0] + 1
        evidence[profile] = {
            "constant": 1,
            "support": min(profile.by_phrase(weights), _CONVINCING_BITS) / 10,
            "share_of_facts": facts**2 / (phrases * (phrases + 1)),
        }
    return evidence


def _weight(term: str, profile: KnownRecord, counts: Counts) -> float:
    """The namesakes come from the world at large, where an employer that half the table shares is still rare."""
    return (counts.weight(term, profile) + _NO_TABLE.weight(term, profile)) / 2


def _compare(groups: Sequence[Mapping[KnownRecord, Signals]]) -> None:
    best: dict[KnownRecord, float] = {}
    for profile, evidence in chain.from_iterable(group.items() for group in groups):
        best[profile] = max(best.get(profile, 0), evidence["support"])
    for profile, evidence in chain.from_iterable(group.items() for group in groups):
        evidence["trails_another_group"] = best[profile] - evidence["support"]


def decide(case: Case, settings: LinkingSettings, weights: Mapping[str, float]) -> LinkedRecord | None:
    if settings.key_cue and len(case.key_holders) == 1:
        return LinkedRecord(case.key_holders[0].id, case.key_holders[0].name, KEY_PROBABILITY)
    if not case.evidence:
        return None
    chances = probabilities(case.evidence.values(), weights)
    chance, profile = max(zip(chances, case.evidence, strict=True), key=lambda each: each[0])
    return LinkedRecord(profile.id, profile.name, round(chance, 4)) if chance > settings.group_threshold else None
