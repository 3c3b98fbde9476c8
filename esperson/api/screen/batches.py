"""Screens many records: rules out in bulk those that no page names, and spreads the rest over the cores."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import cache, partial

from esperson.api.callers import CallerWorkspace
from esperson.api.screen.access import Access
from esperson.api.screen.screener import Options, Screener, name_of
from esperson.api.workers import batched, in_parallel
from esperson.api.workspace import Workspace
from esperson.errors import AuthenticationError, EngineError, ForbiddenError, InputError
from esperson.names.parsing import Name
from esperson.screening.results import Screening, failure
from esperson.settings import Settings
from esperson.store.indices import Index, IndexKind
from esperson.values import Record

_RULED_OUT_AT_ONCE = 1000
_JOB_RECORDS = 4
_JOBS_WORTH_NO_WORKER = 12
_FAILURES_IN_A_ROW = 3


def screen_records(access: Access, options: Options, records: Iterable[Record]) -> Generator[Screening, None, None]:
    """In the order given."""
    waiting: deque[Screening | None] = deque()

    def named() -> Iterator[Record]:
        for batch in batched(records, _RULED_OUT_AT_ONCE):
            for record, result in zip(batch, _ruled_out(access, options, batch), strict=True):
                waiting.append(result)
                if result is None:
                    yield record

    authorization = access.asking.authorization if isinstance(access.asking, CallerWorkspace) else None
    work = _Work(access, options, authorization)
    jobs, failures = batched(named(), _JOB_RECORDS), 0
    for results in in_parallel(work, jobs, access.own.settings, few=_JOBS_WORTH_NO_WORKER):
        for result in results:
            while known := waiting.popleft():
                yield known
            yield result
            if (failures := failures + 1 if result.failed else 0) >= _FAILURES_IN_A_ROW:
                # Raises if the cluster has gone, rather than let every other record wait for it in turn.
                access.own.engine.count(access.indices["pages"].alias)
    yield from filter(None, waiting)


def _ruled_out(access: Access, options: Options, records: Sequence[Record]) -> list[Screening | None]:
    """None for each record that must be searched for."""
    ledger = Screener(access, options).ledger
    ledger.load(records=(record.id for record in records))
    results: dict[str, Screening] = {}
    names: dict[str, Name] = {}
    for record in records:
        try:
            if not ledger.of_record(record.id):
                names[record.id] = name_of(record)
        except InputError as error:
            results[record.id] = failure(record, error)
    unnamed = {id_ for id_, found in zip(names, access.finder.has_hits(list(names.values())), strict=True) if not found}
    return [
        Screening(each.id, each.name, "no hits") if each.id in unnamed else results.get(each.id) for each in records
    ]


class _Work:
    """Screens a few records. Sent to a worker process, it connects anew there."""

    def __init__(self, access: Access, options: Options, authorization: str | None) -> None:
        self._access, self._options, self._authorization = access, options, authorization

    def __reduce__(self) -> tuple[object, ...]:
        access = self._access
        return _in_worker, (access.own.engine.settings, dict(access.indices), self._options, self._authorization)

    def __call__(self, records: Sequence[Record]) -> list[Screening]:
        screener = Screener(self._access, self._options)
        screener.ledger.load(records=(record.id for record in records))
        return list(map(partial(_screened, screener), records))


def _in_worker(settings: Settings, indices: dict[IndexKind, Index], options: Options, caller: str | None) -> _Work:
    own = _workspace(settings)
    return _Work(Access(own, CallerWorkspace(own, caller) if caller else own, indices), options, caller)


_workspace = cache(Workspace)


def _screened(screener: Screener, record: Record) -> Screening:
    try:
        return screener.screen(record)
    except (AuthenticationError, ForbiddenError):
        raise
    except (EngineError, InputError) as error:
        return failure(record, error)
