"""The layout as saved objects, in the dialect of Kibana 7.10, which Kibana 8 and OpenSearch Dashboards both import."""

from collections.abc import Iterator, Sequence

import orjson

from esperson.kibana.layout import SECTIONS, Section, Table
from esperson.store.indices import checked_name
from esperson.store.templates import template
from esperson.values import Json

_STAMPS = {"index-pattern": "7.6.0", "search": "7.9.3", "visualization": "7.10.0", "dashboard": "7.9.3"}
_VIEW_REFERENCE = "kibanaSavedObjectMeta.searchSourceJSON.index"
_FIELD_TYPES = {"keyword": "string", "text": "string", "integer": "number", "float": "number"}
_FIELD_TYPES |= {"date": "date", "boolean": "boolean"}
_EVERYTHING: Json = {"query": {"query": "", "language": "kuery"}, "filter": []}
_GRID_WIDTH, _PANEL_HEIGHT, _TABLES_IN_A_ROW = 48, 16, 3
_TOP_VALUES, _ROWS_ON_A_PAGE = 50, 10


def dashboard_id(prefix: str) -> str:
    return f"{prefix}-overview"


def export(prefix: str) -> bytes:
    """Every object, one a line. Ids are fixed by the prefix, so importing again updates them."""
    lines = (orjson.dumps(each, option=orjson.OPT_APPEND_NEWLINE) for each in _objects(checked_name(prefix, "prefix")))
    return b"".join(lines)


def _objects(prefix: str) -> Iterator[Json]:
    rows: list[list[Json]] = []
    for section in SECTIONS:
        view = _view(prefix, section)
        tables = [_table(view, section, table) for table in section.tables]
        search = _search(view, section)
        yield from (view, search, *tables)
        rows += [tables[start : start + _TABLES_IN_A_ROW] for start in range(0, len(tables), _TABLES_IN_A_ROW)]
        rows.append([search])
    yield _dashboard(prefix, rows)


def _view(prefix: str, section: Section) -> Json:
    """It has no time field, since the time picker would hide every page that has no date."""
    # Kibana asks the cluster for the fields, but OpenSearch Dashboards goes by this list.
    fields = [
        {
            "name": name,
            "type": _FIELD_TYPES[mapping["type"]],
            "esTypes": [mapping["type"]],
            "searchable": mapping.get("index", True),
            **dict.fromkeys(
                ("aggregatable", "readFromDocValues"), mapping.get("doc_values", mapping["type"] != "text")
            ),
        }
        for name, mapping in template(section.kind)["template"]["mappings"]["properties"].items()
        if mapping.get("type") in _FIELD_TYPES
    ]
    name = f"{prefix}-{section.kind}"
    return _object("index-pattern", name, {"title": f"{name}-*", "fields": _text(fields)})


def _search(view: Json, section: Section) -> Json:
    attributes = {"title": section.title, "columns": section.columns, "sort": [], "version": 1}
    return _on_view(view, "search", "list", attributes)


def _table(view: Json, section: Section, table: Table) -> Json:
    count = {"type": "count", "schema": "metric", "params": {"customLabel": section.unit}}
    top = {"orderBy": "1", "order": "desc", "size": _TOP_VALUES, "otherBucket": False, "missingBucket": False}
    buckets = [
        {"type": "terms", "schema": "bucket", "params": {"field": field, "customLabel": heading, **top}}
        for field, heading in table.fields.items()
    ]
    state = {
        "title": table.title,
        "type": "table",
        "params": {
            "perPage": _ROWS_ON_A_PAGE,
            **dict.fromkeys(("showPartialRows", "showMetricsAtAllLevels", "showTotal"), False),
            "sort": {"columnIndex": None, "direction": None},
            "totalFunc": "sum",
            "percentageCol": "",
        },
        "aggs": [{"id": str(number), "enabled": True, **each} for number, each in enumerate([count, *buckets], 1)],
    }
    attributes = {"title": table.title, "visState": _text(state), "uiStateJSON": "{}", "version": 1}
    return _on_view(view, "visualization", "-".join(table.fields), attributes)


def _dashboard(prefix: str, rows: list[list[Json]]) -> Json:
    panels: list[Json] = []
    references: list[Json] = []
    for line, row in enumerate(rows):
        width = _GRID_WIDTH // len(row)
        for column, shown in enumerate(row):
            number, name = str(len(panels) + 1), f"panel_{len(panels)}"
            grid = {"x": column * width, "y": line * _PANEL_HEIGHT, "w": width, "h": _PANEL_HEIGHT, "i": number}
            panel = {"version": "7.10.0", "gridData": grid, "panelIndex": number, "embeddableConfig": {}}
            panels.append(panel | {"panelRefName": name})
            references.append(_reference(name, shown))
    attributes = {
        "title": f"{prefix}: people, pages and records",
        "description": "Screening, decisions, facts and entities, and the groups and links kept with --save.",
        "panelsJSON": _text(panels),
        "optionsJSON": _text({"useMargins": True, "hidePanelTitles": False}),
        "timeRestore": False,
        "version": 1,
        # Without this, a dashboard imports but does not open.
        "kibanaSavedObjectMeta": {"searchSourceJSON": _text(_EVERYTHING)},
    }
    return _object("dashboard", dashboard_id(prefix), attributes, references)


def _on_view(view: Json, kind: str, name: str, attributes: Json) -> Json:
    source = _text(_EVERYTHING | {"indexRefName": _VIEW_REFERENCE})
    attributes = {**attributes, "description": "", "kibanaSavedObjectMeta": {"searchSourceJSON": source}}
    return _object(kind, f"{view['id']}-{name}", attributes, [_reference(_VIEW_REFERENCE, view)])


def _object(kind: str, id_: str, attributes: Json, references: Sequence[Json] = ()) -> Json:
    stamp = {kind: _STAMPS[kind]}
    return {"type": kind, "id": id_, "attributes": attributes, "references": references, "migrationVersion": stamp}


def _reference(name: str, to: Json) -> Json:
    return {"name": name, "type": to["type"], "id": to["id"]}


def _text(value: object) -> str:
    return orjson.dumps(value).decode()
