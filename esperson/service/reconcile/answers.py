"""The protocol's answers."""

from collections.abc import Mapping
from html import escape

from esperson.api.link.reconciliation import Reconciler, Row, fields_of
from esperson.linking.results import Candidate
from esperson.service.reconcile.messages import Extension, Query
from esperson.text.folding import tokens
from esperson.values import Json, Record

RECORD_TYPE = {"id": "record", "name": "Record"}

_USUAL_LIMIT = 5
_LONGEST_SUMMARY = 200


def manifest(collection: str, url: str) -> Json:
    def at(path: str) -> Json:
        return {"service_url": url, "service_path": path}

    return {
        "versions": ["0.2"],
        "name": f"esperson: {collection}",
        "identifierSpace": f"{url}/records/",
        "schemaSpace": f"{url}/properties",
        "defaultTypes": [RECORD_TYPE],
        "view": {"url": f"{url}/records/{{{{id}}}}"},
        "preview": {"url": f"{url}/records/{{{{id}}}}", "width": 430, "height": 220},
        "suggest": {"entity": at("/suggest/entity"), "property": at("/suggest/property")},
        "extend": {"propose_properties": at("/properties"), "property_settings": []},
    }


def results(reconciler: Reconciler, queries: Mapping[str, Query]) -> Json:
    """A cell such as "-" has no candidates, and does not fail its batch."""
    named = {key: query for key, query in queries.items() if tokens(query.query)}
    rows = (
        Row(query.query, [(each.pid, text) for each in query.properties for text in each.texts()])
        for query in named.values()
    )
    linked = dict(zip(named, reconciler.link(rows), strict=True))
    shown = {key: linked[key].candidates[: query.limit or _USUAL_LIMIT] for key, query in named.items()}
    records = reconciler.records(each.id for candidates in shown.values() for each in candidates)
    return {
        key: {
            "result": [
                _result(each, records[each.id], is_match=each.id == linked[key].record)
                for each in shown.get(key, ())
                if each.id in records
            ]
        }
        for key in queries
    }


def extended(reconciler: Reconciler, wanted: Extension) -> Json:
    fields = {id_: fields_of(record) for id_, record in reconciler.records(wanted.ids).items()}
    headers = [each.id for each in wanted.properties]
    return {
        "meta": list(map(named_property, headers)),
        "rows": {
            id_: {header: [{"str": value} for value in fields.get(id_, {}).get(header, ())] for header in headers}
            for id_ in wanted.ids
        },
    }


def named_property(header: str) -> Json:
    return {"id": header, "name": header}


def entity(record: Record) -> Json:
    summary = " · ".join(", ".join(values) for values in fields_of(record).values())
    return {"id": record.id, "name": record.name, "description": summary[:_LONGEST_SUMMARY]}


def preview(record: Record) -> str:
    fields = {"id": (record.id,), **fields_of(record)}
    rows = "".join(
        f'<tr valign="top"><th align="left">{escape(header)}</th><td>{escape(", ".join(values))}</td></tr>'
        for header, values in fields.items()
    )
    name = escape(record.name)
    return f'<!doctype html><meta charset="utf-8"><title>{name}</title><h3>{name}</h3><table>{rows}</table>'


def _result(candidate: Candidate, record: Record, *, is_match: bool) -> Json:
    features = [
        {"id": each.field, "value": each.verdict == "agrees"} for each in candidate.facts if each.verdict != "unknown"
    ]
    score = round(candidate.confidence * 100, 2)
    return entity(record) | {"type": [RECORD_TYPE], "score": score, "match": is_match, "features": features}
