"""How a mention relates to the closest of a record's names."""

from esperson.linking.records import KnownRecord
from esperson.names import Comparison, Name, Relation, compare, parse_name
from esperson.names.words import name_key

_MINED = Comparison(Relation.NICKNAME, "another name that the record gives")


def match_of(written: Name, record: KnownRecord) -> Comparison | None:
    """None if no name of the record is even near. A near one may still conflict."""
    match = compare(written, record.names)
    is_chain = match.relation is Relation.BEGINNING and written.japanese and record.name.rstrip().endswith("店")
    if match.relation is not Relation.SAME and record.nicknames and not is_chain:
        mined = (name_key(parse_name(nickname).words) for nickname in record.nicknames)
        match = _MINED if name_key(written.words) in mined else match
    return None if match.relation is Relation.UNRELATED else match
