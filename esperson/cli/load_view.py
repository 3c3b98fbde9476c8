"""How a load understood its tables, and what it passed over."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from esperson.values import Problem, Table

_NAMED_FILES = 5
_NAMED_COLUMNS = 12


def table_lines(table: Table) -> Iterator[str]:
    headers = defaultdict(list)
    for column in table.columns:
        headers[column.role].append(column.header)
    yield table.where + (f" ({table.encoding})" if table.encoding not in (None, "ascii", "utf-8", "utf-8-sig") else "")
    if "id" not in headers:
        yield "  id: none, so an edited row will be a new record. Choose one with --column id=HEADER."
    for role in sorted(headers, key=lambda role: role in ("context", "label")):
        yield f"  {role}: {_some(headers[role], _NAMED_COLUMNS)}"


def skipped_lines(skipped: Sequence[Problem]) -> Iterator[str]:
    """A line for each reason, since a crawl has thousands of pictures."""
    places = defaultdict(list)
    for each in skipped:
        places[each.cause].append(each.where)
    for cause, where in places.items():
        yield f"Skipped {_some(where, _NAMED_FILES)}: {cause}"


def _some(names: list[str], most: int) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")
