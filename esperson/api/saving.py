"""Saves groups and links for dashboards, and forgets them when what they came from is changed or deleted."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import PurePosixPath

from esperson.api.review.forgetting import forget_decided_pages, forget_decided_records
from esperson.api.workers import batched
from esperson.api.workspace import Workspace
from esperson.facts.stored import stored_fields
from esperson.grouping.results import Groups
from esperson.linking.results import LinkedText
from esperson.names.parsing import Name
from esperson.sources.ids import content_id
from esperson.store.indices import Index, IndexKind
from esperson.store.replacing import rebuilt
from esperson.store.saved import SavedRows
from esperson.store.templates import template
from esperson.values import Json, Text

SAVED_KINDS: tuple[IndexKind, ...] = ("groups", "links")

_BATCH = 1000


def save_groups(workspace: Workspace, collection: str, found: Groups) -> None:
    """A row for each hit of each group, in place of what was saved for this name."""
    key, now = _name_key(found.name), datetime.now(UTC)
    rows: dict[str, Json] = {}
    for number, group in enumerate(found.groups):
        group_id, record = content_id(key, str(number)), group.record
        about: Json = {"name": found.name, "name_key": key, "group": group_id, "label": group.label, "saved_at": now}
        about["evidence"] = [each.text for each in group.evidence]
        about |= stored_fields((entry.kind, entry.text) for entry in group.profile)
        if record:
            about |= {"record": record.id, "record_name": record.name, "confidence": record.confidence}
        for hit in group.hits:
            own = {"page": hit.id, "rank": hit.rank, "shared": hit.shared, "title": hit.title, "url": hit.url}
            rows[content_id(group_id, hit.id)] = about | own
    saved = _rows(workspace, workspace.indices.ensure("groups", collection))
    saved.replace(saved.having("name_key", [key]), rows)


def saving_links(
    workspace: Workspace, collection: str, texts: Iterable[tuple[Text, LinkedText]]
) -> Iterator[LinkedText]:
    """Each text's links, once they are saved in place of its earlier ones.

    Two files may number their texts alike, so a text is an earlier one only if it has that one's file or content too.
    """
    saved = _rows(workspace, workspace.indices.ensure("links", collection))
    for batch in batched(texts, _BATCH):
        marks = {(text.id, mark) for text, _ in batch for mark in (text.file, content_id(text.text))}
        same_ids = saved.having("text_id", [text.id for text, _ in batch], ("text_id", "file", "text_digest"))
        outdated = [
            id_
            for id_, row in same_ids.items()
            if "text_digest" not in row or {(row["text_id"], row[each]) for each in ("file", "text_digest")} & marks
        ]
        saved.replace(outdated, dict(row for pair in batch for row in _link_rows(*pair)))
        yield from (linked for _, linked in batch)


def rebuild_saved(workspace: Workspace, old: Index) -> None:
    """Carry saved groups or links over into the present format."""
    known = template(old.kind)["template"]["mappings"]["properties"]
    with rebuilt(workspace.engine, old) as new:
        for hits in batched(workspace.engine.scan(old.name, {"_source": list(known)}), 10 * _BATCH):
            rows = {hit["_id"]: hit["_source"] for hit in hits}
            for row in rows.values() if old.kind == "groups" else ():
                row["name_key"] = _name_key(row["name"])
            _rows(workspace, new).replace([], rows)


def forget_pages(workspace: Workspace, collection: str, ids: Sequence[str]) -> None:
    """Forget all about pages that are gone for good."""
    forget_decided_pages(workspace, collection, ids)
    forget_quotes(workspace, collection, dict.fromkeys(ids, ""))


def forget_quotes(workspace: Workspace, collection: str, new_texts: Mapping[str, str]) -> None:
    """Forget what may quote these pages' old text. A link stays if its mention is in the new text too."""
    saved, ids = _saved(workspace, collection) if new_texts else {}, list(new_texts)
    if groups := saved.get("groups"):
        groups.delete_groups(groups.having("page", ids, ["group"]))
    if links := saved.get("links"):
        rows = links.having("text_id", ids, ("text_id", "mention"))
        links.delete([id_ for id_, row in rows.items() if row["mention"] not in new_texts[row["text_id"]]])
        links.delete(_format_1_links(links, [id_ for id_ in ids if id_.startswith("/") and not new_texts[id_]]))


def forget_texts(workspace: Workspace, collection: str, id_: str, paths: Sequence[str]) -> bool:
    """Forget the links of the text with this id, and of those from these files or folders. False if there were none."""
    if not (links := _saved(workspace, collection).get("links")):
        return False
    from_files = [row for field in ("file", "folders") for row in links.having(field, paths)]
    rows = [*links.having("text_id", [id_]), *from_files, *_format_1_links(links, paths)]
    links.delete(rows)
    return bool(rows)


def forget_records(workspace: Workspace, collection: str, ids: Sequence[str]) -> None:
    """Forget all about records that are gone for good."""
    forget_decided_records(workspace, collection, ids)
    for kind, saved in _saved(workspace, collection).items() if ids else ():
        rows = saved.having("record", ids, ["group"])
        (saved.delete_groups if kind == "groups" else saved.delete)(rows)


def forget_replaced_records(workspace: Workspace, collection: str) -> None:
    """Forget what is linked to a record that the collection no longer has, or has under another name."""
    records = workspace.indices.alias("records", collection)
    for kind, saved in _saved(workspace, collection).items():
        rows, names = saved.linked(), dict[str, str]()
        for ids in batched({row["record"] for row in rows.values()}, _BATCH):
            names |= {id_: each["name"] for id_, each in workspace.engine.get(records, ids, _source="name").items()}
        stale = {id_: row for id_, row in rows.items() if names.get(row["record"]) != row["record_name"]}
        (saved.delete_groups if kind == "groups" else saved.delete)(stale)


def _name_key(name: str) -> str:
    return " ".join(Name.parse(name).whole)


def _link_rows(text: Text, linked: LinkedText) -> Iterator[tuple[str, Json]]:
    about: Json = {"text_id": text.id, "text_digest": content_id(text.text), "saved_at": datetime.now(UTC)}
    about |= {"file": text.file, "folders": list(map(str, PurePosixPath(text.file).parents))}
    for mention in linked.mentions:
        row = about | {"start": mention.start, "end": mention.end, "mention": mention.text}
        row["linked"] = mention.record is not None
        if mention.record is not None:
            name = mention.candidates[0].name
            row |= {"record": mention.record, "record_name": name, "confidence": mention.confidence}
        yield content_id(text.file, text.id, str(mention.start), str(mention.end)), row


def _format_1_links(links: SavedRows, files: Sequence[str]) -> list[str]:
    """Those knew a file by its name alone, and have no digest."""
    rows = links.having("text_id", [PurePosixPath(file).name for file in files], ["text_digest"])
    return [id_ for id_, row in rows.items() if not row]


def _saved(workspace: Workspace, collection: str) -> dict[IndexKind, SavedRows]:
    found = workspace.all_indices.find_all(collection, SAVED_KINDS, any_format=True)
    return {kind: _rows(workspace, index) for kind, index in found.items()}


def _rows(workspace: Workspace, index: Index) -> SavedRows:
    return SavedRows(workspace.engine, index.alias)
