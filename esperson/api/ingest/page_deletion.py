"""Deletes pages, by id or by the file that they came from, and all that was derived from them."""

import os
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

from esperson.api import saving
from esperson.api.workers import batched
from esperson.api.workspace import Workspace
from esperson.errors import NotFoundError
from esperson.store import bulk
from esperson.store.engine import Engine
from esperson.store.indices import Index
from esperson.values import Problem, Report

_VALUES_AT_ONCE = 500


def delete_named(workspace: Workspace, collection: str, names: Iterable[str | PathLike[str]]) -> Report:
    """A name is a page's id, or else the path of a file or folder, which stands for all that was read from it."""
    found = workspace.indices.find_all(collection, ("pages", "links"))
    if not found:
        raise NotFoundError(f"The collection {collection!r} has no pages. `esperson collections` lists them.")
    index, engine, given = found.get("pages"), workspace.engine, list(dict.fromkeys(map(str, names)))
    doomed = set(engine.get(index.alias, list(filter(None, given)), _source=False)) if index else set()
    problems = []
    for name in [name for name in given if name not in doomed]:
        paths = _as_paths(name)
        from_files = _pages_from(engine, index, paths) if index else {}
        doomed.update(from_files)
        if not (saving.forget_texts(workspace, collection, name, paths) or from_files):
            problems.append(Problem(name, "The collection has no page with this id, and none from such a file."))
    report = delete_pages(workspace, index, sorted(doomed)) if index else Report()
    report.problems += problems
    return report


def delete_pages(workspace: Workspace, index: Index, ids: Sequence[str]) -> Report:
    # What was derived goes first: after a failure the page is still there, to be deleted again.
    saving.forget_pages(workspace, index.collection, ids)
    return _delete(workspace, index, ids)


def withdraw_pages(workspace: Workspace, index: Index, ids: Sequence[str]) -> Report:
    """Delete pages that may come back, and what quotes them. What people decided about them is kept."""
    saving.forget_quotes(workspace, index.collection, dict.fromkeys(ids, ""))
    return _delete(workspace, index, ids)


def settle_gone(workspace: Workspace, collection: str, sources: Iterable[Path], report: Report, prune: bool) -> None:
    """Report the pages that came from files under these folders which are gone. With `prune`, delete them."""
    folders = [path for source in sources if source.is_dir() for path in _as_paths(str(source))]
    if not (folders and (index := workspace.indices.find("pages", collection))):
        return
    files = _pages_from(workspace.engine, index, folders)
    missing = {file for file in set(files.values()) if _is_gone(file)}
    report.gone = sorted(id_ for id_, file in files.items() if file in missing)
    if prune:
        report.deleted += delete_pages(workspace, index, report.gone).deleted


def _delete(workspace: Workspace, index: Index, ids: Sequence[str]) -> Report:
    report = Report()
    if ids:
        # A crashed job's draft may hold a copy.
        workspace.indices.sweep()
        bulk.write(workspace.engine, index.alias, (bulk.Write(id_, None) for id_ in ids), report)
        workspace.engine.refresh(index.alias)
    return report


def _as_paths(name: str) -> list[str]:
    try:
        name.encode()
        return [Path(os.path.realpath(name)).as_posix()] if name else []
    except ValueError:
        return []


def _pages_from(engine: Engine, index: Index, paths: Sequence[str]) -> dict[str, str]:
    """The file of each page that was read from one of these files, or from under one of these folders."""
    files: dict[str, str] = {}
    for some in batched(paths, _VALUES_AT_ONCE):
        query = {"bool": {"should": [{"terms": {field: some}} for field in ("file", "folders")]}}
        hits = engine.scan(index.alias, {"query": query, "_source": False, "docvalue_fields": ["file"]})
        files.update((hit["_id"], hit["fields"]["file"][0]) for hit in hits)
    return files


def _is_gone(file: str) -> bool:
    """A file that merely cannot be reached, for lack of permission or by a fault, is not gone."""
    try:
        Path(file).stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False
