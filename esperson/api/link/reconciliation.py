"""Links the rows of another table to a collection's records, and looks records up for whoever checks that."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from esperson.api.ingest.records import live_records
from esperson.api.link.texts import link_texts
from esperson.api.search.by_name import checked_name
from esperson.api.workspace import Workspace
from esperson.linking.results import LinkedMention
from esperson.linking.settings import LinkingSettings
from esperson.store import record_browsing
from esperson.values import Record, Span, Text

_DESCRIPTION = "description"
_SAMPLE = 500


class Row(NamedTuple):
    """A name, and the rest of its row as headers and values."""

    name: str
    cells: Sequence[tuple[str, str]] = ()


class Reconciler:
    def __init__(self, workspace: Workspace, collection: str) -> None:
        self._workspace, self._collection = workspace, collection
        self._index = live_records(workspace, collection).alias

    def link(self, rows: Iterable[Row]) -> list[LinkedMention]:
        texts = [self._as_text(str(number), row) for number, row in enumerate(rows, 1)]
        return [each.mentions[0] for each in link_texts(self._workspace, self._collection, texts, LinkingSettings())]

    def records(self, ids: Iterable[str]) -> dict[str, Record]:
        return {each.id: each for each in record_browsing.with_ids(self._workspace.engine, self._index, list({*ids}))}

    def starting_with(self, typed: str, start: int, size: int) -> list[Record]:
        typed = typed.strip()[: self._workspace.settings.limits.name_characters]
        return record_browsing.starting_with(self._workspace.engine, self._index, typed, start, size) if typed else []

    def headers(self) -> list[str]:
        records = record_browsing.sample(self._workspace.engine, self._index, _SAMPLE)
        return list(dict.fromkeys(header for record in records for header in fields_of(record)))

    def _as_text(self, id_: str, row: Row) -> Text:
        """As labelled fields, which is how facts are read most surely."""
        name = checked_name(row.name, self._workspace.settings.limits).text
        lines = (value if header == _DESCRIPTION else f"{header}: {value}" for header, value in row.cells)
        return Text(id_, "\n".join((name, *(" ".join(line.split()) for line in lines))), (Span(0, len(name)),))


def fields_of(record: Record) -> Mapping[str, Sequence[str]]:
    """Its values besides the id and name, by header."""
    fields = {
        **{header: (value,) for header, value in record.columns.items()},
        **record.keys,
        "aliases": record.aliases,
        "readings": record.readings,
        _DESCRIPTION: (record.description,),
    }
    return {header: values for header, values in fields.items() if any(values)}
