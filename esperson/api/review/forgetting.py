"""Deletes what was decided, and what screening remembers, with the pages and records that it is about."""

from collections.abc import Collection
from dataclasses import asdict

from esperson.api.workspace import Workspace
from esperson.review.decisions import Decision
from esperson.store.decisions import DecisionStore
from esperson.store.screenings import ScreeningStore
from esperson.values import Json


def forget_decided_pages(workspace: Workspace, collection: str, ids: Collection[str]) -> None:
    """A decision about other pages too is kept for those."""
    if not (ids and (index := workspace.all_indices.find("decisions", collection, any_format=True))):
        return
    store, deleted = DecisionStore(workspace.engine, index.alias), set(ids)

    def rest(source: Json) -> Json | None:
        kept = Decision.from_json(source).without(deleted)
        return asdict(kept) if kept else None

    for id_ in {each["id"] for each in store.touching(pages=deleted)}:
        store.change(id_, rest)
    store.refresh()


def forget_decided_records(workspace: Workspace, collection: str, ids: Collection[str]) -> None:
    found = workspace.all_indices.find_all(collection, ("decisions", "screenings"), any_format=True) if ids else {}
    if index := found.get("decisions"):
        store = DecisionStore(workspace.engine, index.alias)
        store.delete({each["id"] for each in store.touching(records=ids)})
        store.refresh()
    if index := found.get("screenings"):
        ScreeningStore(workspace.engine, index.alias).delete(ids)
