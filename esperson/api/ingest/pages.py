"""Adds pages to an index, and makes their features again. Unchanged ones are skipped, and each left out is reported."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import fields
from itertools import chain
from pathlib import Path

from esperson.api.ingest.page_versions import WORDING, digest_of, document_digest
from esperson.api.ingest.page_writer import Task, write_pages
from esperson.api.workers import batched
from esperson.api.workspace import Workspace
from esperson.errors import ConflictError, InputError
from esperson.features.pages.content import PageContent
from esperson.sources.pages.source_index import SourceIndex
from esperson.store.indices import Index
from esperson.store.replacing import rebuilt
from esperson.values import Json, Language, Page, Problem, Progress, Report

_LOOKUP_PAGES = 64


def add_pages(
    workspace: Workspace,
    collection: str,
    pages: Iterator[Page | Problem],
    *,
    language: Language | None = None,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> Report:
    problems: list[Problem] = []
    # Input with nothing of use, such as a mistyped path, makes no collection.
    if not (first := _first_readable(pages, problems)):
        return Report(problems=problems)
    index = workspace.indices.ensure("pages", collection)
    if source := SourceIndex.noted_in(index.meta):
        raise ConflictError(
            f"The collection {collection!r} is built from the index {source.index}. "
            "Add the documents there, then run `esperson index --from-index` again."
        )
    items = chain[Page | Problem](problems, [first], pages)
    return index_pages(workspace, index, items, language=language, overwrite=overwrite, progress=progress)


def index_pages(
    workspace: Workspace,
    index: Index,
    pages: Iterable[Page | Problem],
    *,
    language: Language | None = None,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Add or update pages. They are searchable when this returns."""
    report, advance = Report(), progress or (lambda _: None)
    engine, digest = workspace.engine, document_digest if SourceIndex.noted_in(index.meta) else digest_of

    def changed() -> Iterator[Task]:
        for batch in batched(_first_of_each_id(pages, language, digest, report), _LOOKUP_PAGES):
            stored = engine.get(index.alias, [task.page.id for task in batch], _source="digest,file")
            fresh = [task for task in batch if not _is_stored(task, stored.get(task.page.id))]
            report.unchanged += len(batch) - len(fresh)
            advance(len(batch) - len(fresh))
            known = [task.page.id for task in fresh if task.page.id in stored]
            stored = engine.get(index.alias, known, _source=",".join(("digest", "file", "indexed_at", *WORDING)))
            yield from (task._replace(stored=stored.get(task.page.id)) for task in fresh)

    write_pages(workspace, index, changed(), report, advance, overwrite=overwrite)
    return report


def rebuild_pages(workspace: Workspace, old: Index, progress: Progress | None = None) -> Report:
    """Make every feature again from the stored pages, then swap the new index in."""
    report = Report()
    content = [each.name for each in fields(PageContent)]
    wanted = {"_source": [*content, "digest", "language", "indexed_at", "file"]}
    has_files = not SourceIndex.noted_in(old.meta)

    def task(stored: Json) -> Task:
        page = PageContent(**{name: stored[name] for name in content if name in stored})
        # Format 1 knew a page's file only as its id.
        is_file = has_files and "indexed_at" not in stored and page.id.startswith("/") and not page.url
        file = page.id if is_file else stored.get("file", "")
        return Task(page, stored["digest"], stored["language"], stored.get("indexed_at", 0), file)

    with rebuilt(workspace.engine, old) as new:
        hits = workspace.engine.scan(old.name, wanted, batch=_LOOKUP_PAGES)
        write_pages(workspace, new, (task(hit["_source"]) for hit in hits), report, progress)
        if report.problems:
            first = report.problems[0]
            raise InputError(f"The rebuild would lose page {first.where}, so nothing was changed: {first.cause}")
    return report


def _first_readable(pages: Iterator[Page | Problem], problems: list[Problem]) -> Page | None:
    for page in pages:
        if isinstance(page, Problem):
            problems.append(page)
            continue
        try:
            PageContent.of(page)
        except InputError as error:
            problems.append(Problem(page.id, str(error)))
        else:
            return page
    return None


def _is_stored(task: Task, stored: Json | None) -> bool:
    """A page whose file has moved is written again, or it would be pruned with the old file."""
    if not stored or stored["digest"] != task.digest:
        return False
    file = stored.get("file", "")
    return file == task.file or not Path(file).is_absolute() or os.path.lexists(file)


def _first_of_each_id(
    pages: Iterable[Page | Problem],
    language: Language | None,
    digested: Callable[[Page, Language | None], str],
    report: Report,
) -> Iterator[Task]:
    # A temporary table spills to disk, where a set of ids would grow with the job.
    with closing(sqlite3.connect("")) as seen:
        seen.execute("create table pages (id text primary key, digest text) without rowid")
        for page in pages:
            if isinstance(page, Problem):
                report.problems.append(page)
                continue
            digest = digested(page, language)
            if seen.execute("insert or ignore into pages values (?, ?)", (page.id, digest)).rowcount:
                yield Task(page, digest, language, time.time_ns() // 1_000_000, page.file)
            elif seen.execute("select digest from pages where id = ?", (page.id,)).fetchone()[0] == digest:
                report.unchanged += 1
            else:
                report.problems.append(
                    Problem(page.id, "An earlier page has this id, and was kept. Give each its own.")
                )
