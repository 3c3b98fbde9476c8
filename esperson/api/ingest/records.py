"""Loads, reads, deletes and rebuilds a collection's records."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Literal, NamedTuple

import orjson

from esperson.api import saving
from esperson.api.ingest.record_versions import are_strangers, with_changes
from esperson.api.workers import batched, in_parallel
from esperson.api.workspace import Workspace
from esperson.errors import ConflictError, InputError, NotFoundError
from esperson.features.models import Models
from esperson.features.records.documents import GIVEN_FIELDS, record_document, record_of
from esperson.features.records.entities import add_entities
from esperson.store import bulk
from esperson.store.indices import Index
from esperson.store.replacing import rebuilt, replacement
from esperson.values import Language, Problem, Progress, Record, Report

_JOB_RECORDS = 200
_JOBS_OF_ROWS_WITHOUT_WORKERS = 75
_LONGEST_ID_BYTES = 512
_PROBLEMS_SHOWN = 10

Strangers = Literal["update", "report", "overwrite"]
"""What to do with a record that has only its id in common with a stored one. "overwrite" forgets that one first."""

_Task = tuple[Record, Language | None, bulk.Change | None]


class _Documents(NamedTuple):
    writes: list[bulk.Write]
    models: dict[Language, str]


def load_records(
    workspace: Workspace,
    collection: str,
    records: Iterable[Record | Problem],
    *,
    language: Language | None = None,
    replace: bool = False,
    strangers: Strangers = "update",
    progress: Progress | None = None,
) -> Report:
    """Add or update records, which can be linked when this returns. A replacement is applied whole or not at all."""
    report = Report()
    usable = _usable(records, workspace.settings.limits.name_characters, report)
    if replace:
        _replace(workspace, collection, usable, language, report, progress)
    # Input with nothing of use makes no collection.
    elif first := list(islice(usable, 1)):
        index = workspace.indices.ensure("records", collection)
        tasks = _changed(workspace, index, chain(first, usable), language, strangers, report, progress)
        _write(workspace, index, tasks, report, workspace.models, progress)
        if live_records(workspace, collection).name != index.name:
            raise ConflictError(f"Another job replaced the records of {collection!r} during this load. Run it again.")
    if report.written or report.unchanged:
        saving.forget_replaced_records(workspace, collection)
    return report


def write_records(
    workspace: Workspace,
    index: Index,
    records: Iterable[Record | Problem],
    *,
    language: Language | None = None,
    entities: bool = True,
    progress: Progress | None = None,
) -> Report:
    """`entities` fills the entity and keyword fields. They are for people to browse: linking does not read them."""
    report = Report()
    usable = _usable(records, workspace.settings.limits.name_characters, report)
    tasks: Iterator[_Task] = ((record, language, "added") for record in usable)
    _write(workspace, index, tasks, report, workspace.models if entities else None, progress)
    return report


def delete_records(workspace: Workspace, collection: str, ids: Iterable[str]) -> Report:
    index, report, named = live_records(workspace, collection), Report(), list(dict.fromkeys(ids))
    found = workspace.engine.get(index.alias, list(filter(None, named)), _source=False)
    report.problems = [Problem(id_, "The collection has no record with this id.") for id_ in named if id_ not in found]
    # A crashed job's draft may hold a copy.
    workspace.indices.sweep()
    # What was derived goes first: after a failure the record is still there, to be deleted again.
    saving.forget_records(workspace, collection, named)
    bulk.write(workspace.engine, index.alias, (bulk.Write(id_, None) for id_ in found), report)
    workspace.engine.refresh(index.alias)
    return report


def get_record(workspace: Workspace, collection: str, id: str) -> Record:
    index = live_records(workspace, collection)
    found = workspace.engine.get(index.alias, [id] if id else [], _source=",".join(GIVEN_FIELDS))
    if "name" not in found.get(id, ()):
        raise NotFoundError(f"The collection {collection!r} has no record {id!r}. Check the id.")
    return record_of(id, found[id])


def rebuild_records(workspace: Workspace, collection: str, progress: Progress | None = None) -> Report:
    """Derive everything again from the stored records, then swap the new index in."""
    old, report = live_records(workspace, collection, any_format=True), Report()
    with rebuilt(workspace.engine, old) as new:
        hits = workspace.engine.scan(old.name, {"_source": [*GIVEN_FIELDS, "language"]})
        tasks = ((record_of(hit["_id"], hit["_source"]), hit["_source"].get("language"), None) for hit in hits)
        _write(workspace, new, tasks, report, workspace.models, progress)
        _refuse_losses(report)
    return report


def live_records(workspace: Workspace, collection: str, *, any_format: bool = False) -> Index:
    if index := workspace.indices.find("records", collection, any_format=any_format):
        return index
    raise no_records(collection)


def no_records(collection: str) -> NotFoundError:
    return NotFoundError(f"The collection {collection!r} has no records. Load some with `esperson records load`.")


def _replace(
    workspace: Workspace,
    collection: str,
    records: Iterable[Record],
    language: Language | None,
    report: Report,
    progress: Progress | None,
) -> None:
    engine, old = workspace.engine, workspace.indices.find("records", collection, any_format=True)
    with replacement(engine, "records", collection, lambda: report.written) as new:
        tasks = ((record, language, change) for record, change, _ in with_changes(engine, old, records, language))
        _write(workspace, new, tasks, report, workspace.models, progress)
        _refuse_losses(report)
        if not report.written:
            raise InputError("The replacement has no records, so the old ones were kept. Check the file.")
        report.deleted = max(engine.count(old.alias) - report.updated - report.unchanged, 0) if old else 0


def _changed(
    workspace: Workspace,
    index: Index,
    records: Iterable[Record],
    language: Language | None,
    strangers: Strangers,
    report: Report,
    progress: Progress | None,
) -> Iterator[_Task]:
    for record, change, before in with_changes(workspace.engine, index, records, language):
        if change == "unchanged":
            report.unchanged += 1
            if progress:
                progress(1)
        elif strangers == "update" or not (before and are_strangers(record, before)):
            yield record, language, change
        elif strangers == "overwrite":
            saving.forget_records(workspace, index.collection, [record.id])
            yield record, language, change
        else:
            remedy = "Give each its own id, or replace it with --overwrite."
            report.problems.append(Problem(record.id, f"{before.name} has this id, and was kept. {remedy}"))


def _usable(records: Iterable[Record | Problem], longest_name: int, report: Report) -> Iterator[Record]:
    seen: set[str] = set()
    for record in records:
        if isinstance(record, Problem):
            report.problems.append(record)
        elif not record.id or len(record.id.encode(errors="replace")) > _LONGEST_ID_BYTES:
            report.problems.append(Problem(record.name[:80], f"Give it an id of 1 to {_LONGEST_ID_BYTES} bytes."))
        elif not record.name.strip() or len(record.name) > longest_name:
            report.problems.append(Problem(record.id, f"Give it a name of 1 to {longest_name} characters."))
        elif not _is_unicode(record):
            report.problems.append(Problem(record.id, "It holds text that is not valid Unicode. Check its encoding."))
        elif record.id in seen:
            report.problems.append(Problem(record.id, "An earlier record has this id. Give each its own."))
        else:
            seen.add(record.id)
            yield record


def _is_unicode(record: Record) -> bool:
    try:
        orjson.dumps(record, default=dict)
    except orjson.JSONEncodeError:
        return False
    return True


def _write(
    workspace: Workspace,
    index: Index,
    tasks: Iterable[_Task],
    report: Report,
    models: Models | None,
    progress: Progress | None,
) -> None:
    def writes() -> Iterator[bulk.Write]:
        jobs = batched(tasks, _JOB_RECORDS)
        first = list(islice(jobs, 1))
        # Workers take a second to start, which is the time of some thousands of rows, or of a few hundred descriptions.
        has_prose = models and any(record.description for job in first for record, *_ in job)
        few = 2 if has_prose else _JOBS_OF_ROWS_WITHOUT_WORKERS
        for made in in_parallel(partial(_documents, models), chain(first, jobs), workspace.settings, few=few):
            for language, model in made.models.items():
                workspace.indices.claim_model(index, language, model)
            yield from made.writes

    try:
        bulk.write(workspace.engine, index.alias, writes(), report, progress)
    finally:
        workspace.engine.refresh(index.alias)


def _documents(models: Models | None, tasks: list[_Task]) -> _Documents:
    made = _Documents([], {})
    for record, language, change in tasks:
        document = record_document(record, language)
        if models and record.description and (model := add_entities(document, models)):
            made.models[document["language"]] = model
        made.writes.append(bulk.Write(record.id, orjson.dumps(document), change))
    return made


def _refuse_losses(report: Report) -> None:
    if report.problems:
        shown = "\n".join(f"{problem.where}: {problem.cause}" for problem in report.problems[:_PROBLEMS_SHOWN])
        raise InputError(
            f"{len(report.problems):,} of the rows cannot be used, so the old records were kept. "
            f"Correct them and run again:\n{shown}"
        )
