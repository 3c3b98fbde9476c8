"""Links the groups of a search to records. Every group has the name, so only facts, terms and keys tell whose it is."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain

from esperson.features.records.lookups import Lookup, close_lookup, wide_lookup
from esperson.linking.decision import decide, rank
from esperson.linking.excerpts import Excerpt, Sought
from esperson.linking.group_evidence import assess_groups
from esperson.linking.keys import PageKeys
from esperson.linking.name_match import match_of
from esperson.linking.page_context import PageContext
from esperson.linking.records import KnownRecord, Table
from esperson.linking.results import GroupLink, LinkedRecord
from esperson.linking.scores import Score
from esperson.linking.settings import LinkingSettings
from esperson.linking.weights import fitted
from esperson.linking.windows import Windows, context_of
from esperson.names import Name, Relation, parse_name
from esperson.names.verdicts import RESPELT, WHOLE
from esperson.text.folding import has_japanese
from esperson.text.keys import CODE, URL
from esperson.text.terms import context_in
from esperson.values import Record

_BEARERS = 50
_BEARERS_FOR_A_GROUP = 5
_CLOSE_SPELLING = 0.85
_PAGES_IN_A_LOOKUP = 5
_MOST_REJECTED = 20
_MOST_OFFERED = 3
_REJECTED = "\0rejected"


class GroupLinker:
    """For one search. With `sought`, other records only compete, and are never answers."""

    def __init__(self, name: str | Name, table: Table, settings: LinkingSettings, sought: Sought | None = None) -> None:
        self._name = parse_name(name) if isinstance(name, str) else name
        self._table, self._settings, self._sought = table, settings, sought
        self._page_context = PageContext(table)
        self._records: dict[str, KnownRecord] = {}
        self._windows: dict[int, Windows] = {}

    def has_candidates(self) -> bool:
        """If not, every answer is "no candidate", and the caller need not make the excerpts."""
        return bool(self._sought or self._bearers[0])

    def has_keys(self) -> bool:
        """Whether keys could tell two candidates' pages apart."""
        return sum(bool(record.keys) for record in self._candidates(())) > 1

    def key_owners(self, pages: Sequence[Excerpt]) -> list[str | None]:
        """For each page, the id of the one candidate whose unique key it has."""
        groups = [[self._read(page)] for page in pages]
        keys = PageKeys(chain.from_iterable(groups), self._candidates(()), self._unique)
        return [owners[0].id if (owners := keys.owners(group)) else None for group in groups]

    def __call__(self, groups: Sequence[Sequence[Excerpt]]) -> list[GroupLink]:
        if not self.has_candidates():
            return [GroupLink(reason="no candidate") for _ in groups]
        weights, only = fitted("groups", self._settings.weights), self._sought.record.id if self._sought else None
        return links_of(self.assess(groups), self._settings, weights, only)

    def assess(self, groups: Sequence[Sequence[Excerpt]]) -> list[list[Score]]:
        read = [[self._read(page) for page in group] for group in groups]
        records = self._candidates(read)
        keys = PageKeys(chain.from_iterable(read), records, self._unique)
        return assess_groups(self._name, read, records, self._sought_records if self._sought else (), keys)

    def _candidates(self, groups: Sequence[Sequence[Windows]]) -> list[KnownRecord]:
        records, is_crowded = self._bearers
        if is_crowded and groups:
            found = self._table.candidates(list(map(self._lookup_for, groups)), _BEARERS_FOR_A_GROUP)
            records = [*records, *self._known(map(KnownRecord.of, chain.from_iterable(found)))]
        if self._sought:
            records = [*self._sought_records, *(each for each in records if each.id != self._sought.record.id)]
        return list(dict.fromkeys(records))

    def _read(self, page: Excerpt) -> Windows:
        if id(page) not in self._windows:
            self._windows[id(page)] = Windows(page)
        return self._windows[id(page)]

    @cached_property
    def _bearers(self) -> tuple[list[KnownRecord], bool]:
        """Those of the name, and whether the table has more of them."""
        names = (each for each in (self._name, *self._name.aliases) if each.words)
        lookups = [wide_lookup(close_lookup(each), each, in_japanese=has_japanese(each.text)) for each in names]
        found = self._table.candidates(lookups, _BEARERS)
        records = [[KnownRecord.of(hit) for hit in hits] for hits in found]
        is_crowded = any(len(each) == _BEARERS and self._may_bear(each[-1]) for each in records)
        return self._known(chain.from_iterable(records)), is_crowded

    def _known(self, records: Iterable[KnownRecord]) -> list[KnownRecord]:
        """Those that may bear the name, each with its context from pages."""
        fitting = {record.id: record for record in records if self._may_bear(record)}
        new = [record for id_, record in fitting.items() if id_ not in self._records]
        if self._settings.page_context:
            self._page_context.add_to(new)
        self._records.update((record.id, record) for record in new)
        return [self._records[id_] for id_ in fitting]

    def _may_bear(self, record: KnownRecord) -> bool:
        return any(_is_a_name_of(name, record) for name in (self._name, *self._name.aliases))

    def _lookup_for(self, group: Sequence[Windows]) -> Lookup:
        """Among a crowd of namesakes, it finds those whose keys or terms the group has."""
        keys = sorted({key for page in group for key in page.keys({URL, CODE})})
        terms = context_in("\n".join(page.text for page in group[:_PAGES_IN_A_LOOKUP]))
        rarest = sorted(zip(terms.rarities, terms.terms, strict=True), reverse=True)
        return close_lookup(self._name)._replace(context=tuple(term for _, term in rarest), unique_keys=tuple(keys))

    @cached_property
    def _sought_records(self) -> list[KnownRecord]:
        """The record, and then a namesake for each rejected page."""
        assert self._sought
        record = KnownRecord.given(self._sought.record)
        record.add(context_of(list(map(self._read, self._sought.confirmed))))
        if self._settings.page_context:
            self._page_context.add_to([record])
        records = [record]
        for number, page in enumerate(self._sought.rejected[:_MOST_REJECTED]):
            records.append(KnownRecord.given(Record(f"{_REJECTED} {number}", record.name)))
            records[-1].add(context_of([self._read(page)]))
        return records

    def _unique(self, keys: set[str]) -> set[str]:
        if not keys or not self._settings.key_cue:
            return set()
        sharing = self._table.counts({"keys": sorted(keys)})[1]["keys"]
        return {key for key in keys if sharing.get(key, 1) == 1}


def _is_a_name_of(name: Name, record: KnownRecord) -> bool:
    """Besides the whole name, a search may be for a family name, an acronym, or the brand of a chain."""
    if not (match := match_of(name, record)):
        return False
    if match.relation in RESPELT:
        return match.similarity >= _CLOSE_SPELLING
    if match.relation is Relation.BEGINNING:
        return name.japanese or not record.is_private
    if match.relation is Relation.ENDING:
        return len(name.words) == 1 and not name.japanese
    return match.relation in WHOLE or match.relation is Relation.ACRONYM


def links_of(
    groups: Sequence[Sequence[Score]], settings: LinkingSettings, weights: Mapping[str, float], only: str | None = None
) -> list[GroupLink]:
    """With `only`, no other record is an answer."""
    ranked = [rank(scores, weights) for scores in groups]
    # A reviewer looks at a record's best few groups, and gains nothing from a tail of long shots.
    offers: Counter[str] = Counter()
    for score in sorted(chain.from_iterable(ranked), key=lambda score: -score.confidence):
        offers[score.option.record.id] += score.confidence < settings.group_threshold
        score.passed_over = offers[score.option.record.id] > _MOST_OFFERED
    links = []
    for scores in ranked:
        listed = replace(settings, listed=len(scores)) if only is not None and scores else settings
        candidates, reason = decide(scores, settings.group_threshold, listed)
        if only is not None and candidates and candidates[0].id != only:
            reason = "tie" if reason == "tie" else "too little evidence"
        if only is not None:
            candidates = tuple(each for each in candidates if each.id == only)
        record = None if reason else LinkedRecord(candidates[0].id, candidates[0].name, candidates[0].confidence)
        links.append(GroupLink(record, candidates, reason))
    return links
