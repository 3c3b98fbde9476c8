"""How a mention relates to the closest of a record's names."""

from esperson.linking.records import KnownRecord
from esperson.names import Comparison, Name, Relation, compare, parse_name
from esperson.names.verdicts import WHOLE
from esperson.names.words import name_key

_MINED = Comparison(Relation.NICKNAME, "another name that the record gives")


def match_of(written: Name, record: KnownRecord) -> Comparison | None:
    """None if no name of the record is even near. A near one may still conflict."""
    match = compare(written, record.names)
    if record.nicknames and match.loose and _may_be_mined(written, record, match):
        match = min([match, *_mined_matches(written, record)], key=lambda each: each.distance)
    return None if match.relation is Relation.UNRELATED else match


def _may_be_mined(written: Name, record: KnownRecord, match: Comparison) -> bool:
    """A chain's name is mined from its branch's, but is only the start of it. A mined name lacks the record's "Jr."."""
    is_chain = match.relation is Relation.BEGINNING and written.japanese and record.name.rstrip().endswith("店")
    return not is_chain and not (match.conflicts and written.generation and record.names.generation)


def _mined_matches(written: Name, record: KnownRecord) -> list[Comparison]:
    """A mined name is less sure than a listed one, so a part of it or a slip in it is no match."""
    matches = []
    for name in map(parse_name, record.nicknames):
        if name_key(name.words) == name_key(written.words):
            return [_MINED]
        if name.given and written.given and (found := compare(written, name)).relation in WHOLE:
            matches.append(found if found.loose else _MINED)
    return matches
