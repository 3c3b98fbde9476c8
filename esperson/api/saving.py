"""Saves groups and links for dashboards, and forgets them when what they came from is deleted."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime

from esperson.api.workers import batched
from esperson.api.workspace import Workspace
from esperson.grouping.results import Groups
from esperson.linking.results import LinkedText
from esperson.names.parsing import Name
from esperson.sources.ids import content_id
from esperson.store.indices import Index, IndexKind
from esperson.store.saved import SavedRows
from esperson.values import Json

_BATCH = 1000


def save_groups(workspace: Workspace, collection: str, found: Groups) -> None:
    """A row for each hit of each group, in place of what was saved for this name."""
    key, now = " ".join(Name.parse(found.name).whole), datetime.now(UTC)
    rows: dict[str, Json] = {}
    for number, group in enumerate(found.groups):
        group_id, record = content_id(key, str(number)), group.record
        about: Json = {"name": found.name, "name_key": key, "group": group_id, "label": group.label, "saved_at": now}
        about["evidence"] = [each.text for each in group.evidence]
        if record:
            about |= {"record": record.id, "record_name": record.name, "confidence": record.confidence}
        for hit in group.hits:
            own = {"page": hit.id, "rank": hit.rank, "shared": hit.shared, "title": hit.title, "url": hit.url}
            rows[content_id(group_id, hit.id)] = about | own
    _rows(workspace, workspace.indices.ensure("groups", collection)).replace("name_key", [key], rows)


def saving_links(workspace: Workspace, collection: str, texts: Iterable[LinkedText]) -> Iterator[LinkedText]:
    """Each text, once its mentions are saved in place of what was saved under its id."""
    saved = _rows(workspace, workspace.indices.ensure("links", collection))
    for batch in batched(texts, _BATCH):
        saved.replace("text_id", [text.id for text in batch], dict(row for text in batch for row in _link_rows(text)))
        yield from batch


def forget_pages(workspace: Workspace, collection: str, ids: Sequence[str]) -> None:
    _forget(workspace, collection, ids, in_groups="page", in_links="text_id")


def forget_records(workspace: Workspace, collection: str, ids: Sequence[str]) -> None:
    _forget(workspace, collection, ids, in_groups="record", in_links="record")


def forget_replaced_records(workspace: Workspace, collection: str) -> None:
    """Forget what is linked to records that the collection no longer has."""
    records = workspace.indices.alias("records", collection)
    linked = {id_ for rows in _saved(workspace, collection).values() for id_ in rows.records()}
    kept = {id_ for ids in batched(linked, _BATCH) for id_ in workspace.engine.get(records, ids, _source=False)}
    forget_records(workspace, collection, sorted(linked - kept))


def _forget(workspace: Workspace, collection: str, ids: Sequence[str], *, in_groups: str, in_links: str) -> None:
    saved = _saved(workspace, collection) if ids else {}
    if groups := saved.get("groups"):
        # The whole group goes, since its label and evidence may quote any of its pages.
        groups.delete("group", groups.groups_with(in_groups, ids))
    if links := saved.get("links"):
        links.delete(in_links, ids)


def _link_rows(text: LinkedText) -> Iterator[tuple[str, Json]]:
    now = datetime.now(UTC)
    for mention in text.mentions:
        row: Json = {"text_id": text.id, "start": mention.start, "end": mention.end, "mention": mention.text}
        row |= {"linked": mention.record is not None, "saved_at": now}
        if mention.record is not None:
            name = mention.candidates[0].name
            row |= {"record": mention.record, "record_name": name, "confidence": mention.confidence}
        yield content_id(text.id, str(mention.start), str(mention.end)), row


def _saved(workspace: Workspace, collection: str) -> dict[IndexKind, SavedRows]:
    found = workspace.indices.find_all(collection, ("groups", "links"), any_format=True)
    return {kind: _rows(workspace, index) for kind, index in found.items()}


def _rows(workspace: Workspace, index: Index) -> SavedRows:
    return SavedRows(workspace.engine, index.alias)
