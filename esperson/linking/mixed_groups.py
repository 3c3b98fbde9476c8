"""Notices a large group in which a few pages fit a record and many more are plainly someone else's.

A private client's pages are sometimes grouped with a famous namesake's. A match would make them all the client's.
"""

from collections import Counter
from collections.abc import Sequence

from esperson import facts
from esperson.linking.records import KnownRecord
from esperson.linking.windows import Windows

_LARGE, _PAGES_READ, _MENTIONS_READ = 10, 16, 2
_FEWEST_AGAINST, _TIMES_AS_MANY = 3, 3
_CLEAR = 0.25


def is_mixed(record: KnownRecord, fields: Sequence[facts.FieldComparison], pages: Sequence[Windows]) -> bool:
    """`fields` compare the record with the pages that fit it best."""
    if len(pages) < _LARGE or _verdict(fields) != "agrees":
        return False
    sample = pages[:: -(-len(pages) // _PAGES_READ)]
    verdicts = Counter(_verdict(facts.compare(record.facts, page.readings[:_MENTIONS_READ])) for page in sample)
    return verdicts["conflicts"] >= max(_FEWEST_AGAINST, _TIMES_AS_MANY * verdicts["agrees"])


def _verdict(fields: Sequence[facts.FieldComparison]) -> str:
    if any(each.rules_out for each in fields):
        return "conflicts"
    told = [each for each in fields if each.kind not in ("entity", "gender")]
    if any(each.verdict == "agrees" and each.strength >= _CLEAR for each in told):
        return "agrees"
    return "conflicts" if any(each.verdict == "conflicts" for each in told) else "unknown"
