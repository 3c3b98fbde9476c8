"""Makes, lists, undoes and imports the decisions of one collection, with the permissions of whoever asks."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from esperson.api.review.ledger import Ledger, oldest_first
from esperson.api.review.saving import save_decisions
from esperson.api.screen.access import Access
from esperson.api.screen.screener import Screener
from esperson.api.screen.table import chosen_records, stored_records
from esperson.api.search.by_name import checked_name
from esperson.errors import ConflictError, InputError, NotFoundError
from esperson.grouping.settings import GroupingSettings
from esperson.review.decisions import Decision, DecisionKind, timestamp
from esperson.review.subjects import is_about, subject_of
from esperson.screening.results import Screening
from esperson.store.decisions import DecisionStore
from esperson.values import Filters, Problem, Report


def decide(access: Access, kind: DecisionKind, subject: str, pages: Sequence[str], note: str, by: str) -> Decision:
    """`subject` is a record's id, or for a merge or a split the name."""
    if kind in ("confirm", "reject"):
        record = chosen_records(access.reader, access.table, [subject])[0]
        about = {"name": record.name, "record": record.id}
    else:
        about = {"name": checked_name(subject, access.own.settings.limits).text}
    made = {"id": secrets.token_hex(6), "at": timestamp(datetime.now(UTC)), "by": by, "note": note}
    decision = Decision.from_json({"kind": kind, "pages": pages, **about, **made})
    _check_pages(access, decision.pages)
    if kind == "split":
        decision = _with_its_group(access, decision)
    elif kind == "reject":
        decision = with_what_stays(decision, Screener(access).screen(record))
    if refused := _save(access, [decision]):
        raise ConflictError(refused[0].cause)
    return decision


def with_what_stays(decision: Decision, before: Screening) -> Decision:
    """Rejecting some pages of a match takes them out of it. Otherwise the rest would follow them to the namesake."""
    if decision.kind != "reject" or set(matching := before.pages("match")).isdisjoint(decision.pages):
        return decision
    return replace(decision, others=tuple(page for page in matching if page not in decision.pages))


def listed(access: Access, record: str | None, name: str | None, page: str | None) -> list[Decision]:
    if not (index := access.indices.get("decisions")):
        return []
    store = DecisionStore(access.reader, index.alias)
    stored = store.touching(pages=[page]) if page else store.touching(records=[record]) if record else store.all()
    found = [each for each in map(Decision.from_json, stored) if record in (None, each.record)]
    found = [each for each in found if page is None or page in each.pages]
    if name is not None:
        ledger = Ledger(access.own.engine, access.indices)
        ledger.add(found)
        found = [each for each in found if each.name == name or is_about(each, [name], ledger.records)]
    return oldest_first(access.visible_decisions(found))


def undo(access: Access, ids: Sequence[str]) -> list[Decision]:
    index = access.indices.get("decisions")
    stored = DecisionStore(access.reader, index.alias).get([id_ for id_ in ids if id_]) if index else {}
    found = access.visible_decisions(list(map(Decision.from_json, stored.values())))
    if missing := [id_ for id_ in ids if id_ not in {each.id for each in found}]:
        raise NotFoundError(
            f"The collection {access.collection!r} has no decision {missing[0]!r}. See `esperson review list`."
        )
    if index:
        DecisionStore(access.reader, index.alias).delete(ids)
        DecisionStore(access.own.engine, index.alias).refresh()
    return found


def import_decisions(access: Access, items: Iterable[Decision | Problem]) -> Report:
    """Each keeps its id, author and time. One that is there already is left as it is."""
    report, given = Report(), dict[str, Decision]()
    for item in items:
        if isinstance(item, Problem):
            report.problems.append(item)
        elif given.setdefault(item.id, item) != item:
            report.problems.append(Problem(item.id, "An earlier decision in the file has this id. Give each its own."))
    index = access.indices.get("decisions")
    present = DecisionStore(access.own.engine, index.alias).get(list(given)) if index else {}
    report.unchanged = len(present)
    new = oldest_first(each for each in given.values() if each.id not in present)
    usable = list(_with_what_they_name(access, new, report))
    refused = _save(access, usable) if usable else []
    report.written = len(usable) - len(refused)
    report.problems += refused
    return report


def _with_what_they_name(access: Access, decisions: Sequence[Decision], report: Report) -> Iterable[Decision]:
    pages = access.finder.readable({page for each in decisions for page in (*each.pages, *each.others)})
    wanted, table = list({each.record for each in decisions if each.record}), access.indices.get("records")
    records = stored_records(access.reader, table, wanted) if table else {}
    for each in decisions:
        missing = [page for page in each.pages if page not in pages]
        if each.record is not None and each.record not in records:
            report.problems.append(Problem(each.id, f"There is no record {each.record!r}. Load it, and import again."))
        elif not subject_of(each, records):
            cause = f"It is about {each.name!r}, and the record {each.record!r} is someone else. Correct its `record`."
            report.problems.append(Problem(each.id, cause))
        # The rest of a large group's decision is worth keeping, and holds for a missing page once that is indexed.
        elif missing and (access.is_caller or len(missing) == len(each.pages)):
            report.problems.append(Problem(each.id, f"There is no page {missing[0]!r}. Index it, and import again."))
        elif access.is_caller:
            yield replace(each, by=access.caller_name or each.by, others=tuple(filter(pages.__contains__, each.others)))
        else:
            yield each


def _check_pages(access: Access, pages: Sequence[str]) -> None:
    readable = access.finder.readable(pages)
    if missing := [page for page in pages if page not in readable]:
        raise NotFoundError(
            f"The collection {access.collection!r} has no page {missing[0]!r}. Give a hit's id, as a search shows it."
        )


def _with_its_group(access: Access, split: Decision) -> Decision:
    """Notes which pages stay, as a search for the name groups them now."""
    settings = access.own.settings
    reranker, name = access.reranker(GroupingSettings()), checked_name(split.name, settings.limits)
    hits = access.finder.by_name(reranker, name, Filters(), settings.size)[1]
    if not hits.keys() >= set(split.pages):
        hits = access.finder.by_name(reranker, name, Filters(), settings.limits.hits)[1]
    if strangers := [page for page in split.pages if page not in hits]:
        raise InputError(f"The page {strangers[0]!r} is not a hit for {split.name!r}, so it has no group to leave.")
    groups = [[hit.id for hit in group.hits] for group in reranker.rerank(hits, name).groups]
    own = [pages for pages in groups if len(pages) > 1 and not set(pages).isdisjoint(split.pages)]
    others = tuple(dict.fromkeys(page for pages in own for page in pages if page not in split.pages))
    if own and not others:
        if len(split.pages) > 2:
            raise InputError("These pages are their whole group. Give only those that are about someone else.")
        return replace(split, pages=split.pages[:1], others=split.pages[1:])
    return replace(split, others=others)


def _save(access: Access, decisions: Sequence[Decision]) -> list[Problem]:
    """Returns those that were refused."""
    indices = {**access.indices, "decisions": access.own.indices.ensure("decisions", access.collection)}
    problems = []
    for id_, found in save_decisions(access.own.engine, access.reader, indices, decisions).items():
        is_open = access.visible_decisions(found.earlier) == found.earlier
        cause = str(found) if is_open else "It contradicts a decision that you may not see. Ask someone who may."
        problems.append(Problem(id_, cause))
    return problems
