"""Writes pages to an index: skips the unchanged, reads the rest on all cores, and reports each one left out."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import astuple, fields, replace
from functools import partial
from hashlib import blake2b
from itertools import chain, islice
from typing import NamedTuple

import orjson

from esperson.api.saving import forget_pages
from esperson.api.workers import batched, in_parallel
from esperson.api.workspace import Workspace
from esperson.errors import ConflictError, InputError
from esperson.features.models import Models
from esperson.features.pages.content import PageContent
from esperson.features.pages.documents import page_document
from esperson.sources.pages.source_index import SourceIndex
from esperson.store import bulk
from esperson.store.indices import Index
from esperson.store.pages import PageStore
from esperson.values import Language, Page, Problem, Progress, Report

_LOOKUP_PAGES = 64
_JOB_PAGES = 32
_JOB_BYTES = 250_000


class _Task(NamedTuple):
    page: Page | PageContent
    digest: str
    language: Language | None


class _Document(NamedTuple):
    write: bulk.Write
    language: Language
    model: str


def add_pages(
    workspace: Workspace,
    collection: str,
    pages: Iterator[Page | Problem],
    *,
    language: Language | None = None,
    progress: Progress | None = None,
) -> Report:
    # Opening the source first means that a mistyped path makes no collection.
    first = list(islice(pages, 1))
    index = workspace.indices.ensure("pages", collection)
    if source := SourceIndex.noted_in(index.meta):
        raise ConflictError(
            f"The collection {collection!r} is built from the index {source.index}. "
            "Add the documents there, then run `esperson index --from-index` again."
        )
    return index_pages(workspace, index, chain(first, pages), language=language, progress=progress)


def index_pages(
    workspace: Workspace,
    index: Index,
    pages: Iterable[Page | Problem],
    *,
    language: Language | None = None,
    progress: Progress | None = None,
) -> Report:
    """Add or update pages. They are searchable when this returns."""
    report, advance = Report(), progress or (lambda _: None)
    store = PageStore(workspace.engine, index.alias)

    def changed() -> Iterator[_Task]:
        for batch in batched(_first_of_each_id(pages, language, report), _LOOKUP_PAGES):
            stored = store.digests([task.page.id for task in batch])
            fresh = [task for task in batch if stored.get(task.page.id) != task.digest]
            report.unchanged += len(batch) - len(fresh)
            advance(len(batch) - len(fresh))
            yield from fresh

    _write(workspace, index, changed(), report, advance)
    return report


def delete_pages(workspace: Workspace, index: Index, ids: Iterable[str]) -> Report:
    report, doomed = Report(), [id_ for id_ in ids if id_]
    # What was derived goes first: after a failure the page is still there, to be deleted again.
    forget_pages(workspace, index.collection, doomed)
    bulk.write(workspace.engine, index.alias, (bulk.Write(id_, None) for id_ in doomed), report)
    workspace.engine.refresh(index.alias)
    return report


def rebuild_pages(workspace: Workspace, old: Index, progress: Progress | None = None) -> Report:
    """Make every feature again from the stored pages, then swap the new index in."""
    report = Report()
    kept = [each.name for each in fields(PageContent)]
    meta = {key: value for key, value in old.meta.items() if not key.startswith("model_")}
    with workspace.indices.rebuilt(old, meta) as new:
        hits = workspace.engine.scan(old.name, {"_source": [*kept, "digest", "language"]}, batch=_LOOKUP_PAGES)
        sources = (hit["_source"] for hit in hits)
        tasks = (
            _Task(PageContent(**{name: each[name] for name in kept if name in each}), each["digest"], each["language"])
            for each in sources
        )
        _write(workspace, new, tasks, report, progress)
        if report.problems:
            first = report.problems[0]
            raise InputError(f"The rebuild would lose page {first.where}, so nothing was changed: {first.cause}")
    return report


def _write(
    workspace: Workspace, index: Index, tasks: Iterable[_Task], report: Report, progress: Progress | None
) -> None:
    def writes() -> Iterator[bulk.Write]:
        for outcomes in in_parallel(partial(_read, workspace.models), _jobs(tasks), workspace.settings, few=6):
            for outcome in outcomes:
                if isinstance(outcome, Problem):
                    report.problems.append(outcome)
                else:
                    workspace.indices.claim_model(index, outcome.language, outcome.model)
                    yield outcome.write

    bulk.write(workspace.engine, index.alias, writes(), report, progress)
    workspace.engine.refresh(index.alias)


def _read(models: Models, tasks: list[_Task]) -> list[_Document | Problem]:
    outcomes: list[_Document | Problem] = []
    for page, digest, language in tasks:
        try:
            document = page_document(PageContent.of(page) if isinstance(page, Page) else page, models, language)
        except InputError as error:
            outcomes.append(Problem(page.id, str(error)))
        else:
            write = bulk.Write(page.id, orjson.dumps({**document, "digest": digest}))
            outcomes.append(_Document(write, document["language"], document["model"]))
    return outcomes


def _jobs(tasks: Iterable[_Task]) -> Iterator[list[_Task]]:
    job: list[_Task] = []
    size = 0
    for task in tasks:
        job.append(task)
        size += len(task.page.text) + len(getattr(task.page, "html", ""))
        if len(job) >= _JOB_PAGES or size >= _JOB_BYTES:
            yield job
            job, size = [], 0
    if job:
        yield job


def _first_of_each_id(pages: Iterable[Page | Problem], language: Language | None, report: Report) -> Iterator[_Task]:
    # A temporary table spills to disk, where a set of ids would grow with the job.
    with closing(sqlite3.connect("")) as seen:
        seen.execute("create table pages (id text primary key, digest text) without rowid")
        for page in pages:
            if isinstance(page, Problem):
                report.problems.append(page)
                continue
            digest = _digest(page, language)
            if seen.execute("insert or ignore into pages values (?, ?)", (page.id, digest)).rowcount:
                yield _Task(page, digest, language)
            elif seen.execute("select digest from pages where id = ?", (page.id,)).fetchone()[0] == digest:
                report.unchanged += 1
            else:
                report.problems.append(
                    Problem(page.id, "An earlier page has this id, and was kept. Give each its own.")
                )


def _digest(page: Page, language: Language | None) -> str:
    digest = blake2b(page.html if isinstance(page.html, bytes) else page.html.encode(), digest_size=16)
    digest.update(orjson.dumps((language, astuple(replace(page, html=""))), option=orjson.OPT_SORT_KEYS))
    return digest.hexdigest()
