"""Finds the candidates of many mentions together, in up to two rounds of searches.

The first asks once for each distinct name, and cheaply. The second is only for the mentions that are not yet settled.
It adds context, which picks from a crowd of namesakes, and it looks further from the name as written.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from esperson.features.records.lookups import Lookup, close_lookup, wide_lookup
from esperson.linking.name_match import match_of
from esperson.linking.passages import Mention, Option
from esperson.linking.records import KnownRecord, Table
from esperson.names import Relation
from esperson.names.sounds import is_kana

_SETTLING = frozenset({Relation.SAME, Relation.NICKNAME, Relation.VARIANT, Relation.ENDING, Relation.BEGINNING})
_TERMS_EACH_SIDE = 40
# Few enough that, in a list of namesakes, the owners of them all fit among the candidates.
_KEYS_EACH_SIDE = 9
_MOST_CONFLICTING = 3


def find_candidates(mentions: Sequence[Mention], table: Table, size: int) -> list[KnownRecord]:
    """Fill in the mentions' options, and return every record that is one. The last few may conflict by name."""
    records: dict[str, KnownRecord] = {}

    def search(lookups: Mapping[Mention, Lookup]) -> set[Mention]:
        """Returns the mentions that may have more candidates than were sent."""
        distinct = list(dict.fromkeys(lookups.values()))
        hits = dict(zip(distinct, table.candidates(distinct, size), strict=True))
        for hit in (hit for found in hits.values() for hit in found if hit["_id"] not in records):
            records[hit["_id"]] = KnownRecord.of(hit)
        for mention, lookup in lookups.items():
            mention.options = _options(mention, [records[hit["_id"]] for hit in hits[lookup]])
        return {mention for mention, lookup in lookups.items() if len(hits[lookup]) == size}

    close = {each: close_lookup(each.name) for each in mentions if each.words}
    crowded = search(close)
    again = {each: lookup for each, lookup in close.items() if each in crowded}
    for mention, lookup in close.items():
        if not _is_settled(mention):
            again[mention] = wide_lookup(lookup, mention.name, in_japanese=mention.passage.language == "ja")
    search({mention: _in_context(lookup, mention) for mention, lookup in again.items()})
    _add_parents(mentions, records, table)
    return list({option.record: None for mention in mentions for option in mention.options})


def _is_settled(mention: Mention) -> bool:
    """In Japanese a part of one name may be all of another, and a name in kana may sound like one in Latin letters."""
    found = {option.match.relation for option in mention.options}
    if mention.passage.language == "ja":
        return Relation.SAME in found and not all(map(is_kana, mention.words))
    return not found.isdisjoint(_SETTLING) and not (mention.text.endswith(".") and len(mention.words) == 1)


def _add_parents(mentions: Sequence[Mention], records: dict[str, KnownRecord], table: Table) -> None:
    """A chain is a candidate wherever two of its branches are, whatever its own name."""
    missing = {record.parent for record in records.values() if record.parent and record.parent not in records}
    records.update((hit["_id"], KnownRecord.of(hit)) for hit in table.by_id(sorted(missing)))
    for mention in mentions:
        fitting = [option for option in mention.options if option.record.parent and not option.match.conflicts]
        if len(fitting) < 2:
            continue
        branches = Counter(option.record.parent for option in fitting)
        listed = {option.record.id for option in mention.options}
        for option in fitting:
            if (parent := option.record.parent) in records and branches[parent] > 1 and parent not in listed:
                listed.add(parent)
                mention.options.append(Option(records[parent], option.match))


def _options(mention: Mention, records: Sequence[KnownRecord]) -> list[Option]:
    """The engine ranks first a record whose key is at hand, so one that a key may save is never cut."""
    if len(mention.words) > 1 or mention.name.japanese:
        exact = {record for record in records if record.words == mention.words}
        records = [each for each in records if not exact or each in exact or _may_rival(mention, each)]
    options = [Option(record, match) for record in records if (match := match_of(mention.name, record))]
    conflicting = [option for option in options if option.match.conflicts]
    return [option for option in options if not option.match.conflicts] + conflicting[:_MOST_CONFLICTING]


def _may_rival(mention: Mention, record: KnownRecord) -> bool:
    """Beside a record of the very name, only a fuller form of it or one with support in the text is worth weighing."""
    passage, words = mention.passage, mention.words
    return (
        (record.words[0], record.words[-1]) == (words[0], words[-1])
        or bool(record.parent or record.names.aliases or record.nicknames)
        or not record.terms.keys().isdisjoint(passage.terms)
        or any(key in passage.keys for key in record.keys)
    )


def _in_context(lookup: Lookup, mention: Mention) -> Lookup:
    terms = dict.fromkeys(term for term, _, _ in mention.around(_TERMS_EACH_SIDE))
    return lookup._replace(context=tuple(terms), unique_keys=tuple(mention.keys_around(_KEYS_EACH_SIDE)))
