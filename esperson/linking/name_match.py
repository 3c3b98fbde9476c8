"""How a mention relates to the closest of a record's names."""

from esperson.linking.records import KnownRecord
from esperson.names import Comparison, Name, Relation, compare
from esperson.names.words import name_key

_MINED = Comparison(Relation.NICKNAME, "another name that the record gives")


def match_of(written: Name, record: KnownRecord) -> Comparison | None:
    """None if no name of the record is even near. A near one may still conflict."""
    match = compare(written, record.names)
    if match.relation is not Relation.SAME and record.nicknames:
        match = _MINED if name_key(written.words) in record.nicknames else match
    return None if match.relation is Relation.UNRELATED else match
