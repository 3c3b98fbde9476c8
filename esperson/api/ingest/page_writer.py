"""Reads pages on all cores, and writes their documents."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

import orjson

from esperson.api import saving
from esperson.api.ingest.page_versions import collision, is_reworded
from esperson.api.workers import in_parallel
from esperson.api.workspace import Workspace
from esperson.errors import InputError
from esperson.features.models import Models
from esperson.features.pages.content import PageContent
from esperson.features.pages.documents import page_document
from esperson.sources.pages.source_index import SourceIndex
from esperson.store import bulk
from esperson.store.indices import Index
from esperson.values import Json, Language, Page, Problem, Progress, Report

_JOB_PAGES = 32
_JOB_BYTES = 250_000


class Task(NamedTuple):
    """`indexed_at` is in milliseconds. `stored` is the page that has this id now, if there is one."""

    page: Page | PageContent
    digest: str
    language: Language | None
    indexed_at: int
    file: str = ""
    stored: Json | None = None


class _Document(NamedTuple):
    """`new_wording` is set where it replaces other words, and `displaces` where it replaces another page."""

    write: bulk.Write
    language: Language
    model: str
    new_wording: str | None
    displaces: bool


def write_pages(
    workspace: Workspace,
    index: Index,
    tasks: Iterable[Task],
    report: Report,
    progress: Progress | None = None,
    *,
    overwrite: bool = False,
) -> None:
    def writes() -> Iterator[bulk.Write]:
        read = partial(_read_job, workspace.models, overwrite, SourceIndex.noted_in(index.meta) is None)
        for outcomes in in_parallel(read, _jobs(tasks), workspace.settings, few=6):
            report.problems += [each for each in outcomes if isinstance(each, Problem)]
            documents = [each for each in outcomes if isinstance(each, _Document)]
            for each in documents:
                workspace.indices.claim_model(index, each.language, each.model)
            # What quotes the old text goes first: once the new is stored, no later run would look for it.
            saving.forget_pages(workspace, index.collection, [each.write.id for each in documents if each.displaces])
            reworded = {each.write.id: each.new_wording for each in documents if each.new_wording is not None}
            saving.forget_quotes(workspace, index.collection, reworded)
            yield from (each.write for each in documents)

    bulk.write(workspace.engine, index.alias, writes(), report, progress)
    workspace.engine.refresh(index.alias)


def _read_job(models: Models, overwrite: bool, ids_may_collide: bool, tasks: list[Task]) -> list[_Document | Problem]:
    outcomes: list[_Document | Problem] = []
    for task in tasks:
        try:
            content = PageContent.of(task.page) if isinstance(task.page, Page) else task.page
            other = collision(content, task.file, task.stored) if task.stored and ids_may_collide else None
            if other and not overwrite:
                raise InputError(
                    f"Another page, from {other}, has this id, and was kept. "
                    "Give each its own id, or replace it with --overwrite."
                )
            outcomes.append(_document(models, task, content, displaces=bool(other)))
        except InputError as error:
            outcomes.append(Problem(task.page.id, str(error)))
    return outcomes


def _document(models: Models, task: Task, content: PageContent, displaces: bool) -> _Document:
    document, stored = page_document(content, models, task.language), task.stored
    document["digest"] = task.digest
    document["indexed_at"] = stored.get("indexed_at", 0) if stored and not displaces else task.indexed_at
    if task.file:
        document |= {"file": task.file, "folders": list(map(str, PurePosixPath(task.file).parents))}
    change: bulk.Change = "added" if not stored else "unchanged" if stored["digest"] == task.digest else "updated"
    wording = f"{content.title}\n{content.snippet}\n{content.text}" if stored and is_reworded(content, stored) else None
    write = bulk.Write(content.id, orjson.dumps(document), change)
    return _Document(write, document["language"], document["model"], wording, displaces)


def _jobs(tasks: Iterable[Task]) -> Iterator[list[Task]]:
    job: list[Task] = []
    size = 0
    for task in tasks:
        job.append(task)
        size += len(task.page.text) + len(getattr(task.page, "html", ""))
        if len(job) >= _JOB_PAGES or size >= _JOB_BYTES:
            yield job
            job, size = [], 0
    if job:
        yield job
