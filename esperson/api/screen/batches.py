"""Screens many records: rules out in bulk those that no page names, and spreads the rest over the cores."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import cache, partial

from esperson.api.callers import CallerWorkspace
from esperson.api.screen.access import Access
from esperson.api.screen.screener import Options, Screener, name_of
from esperson.api.workers import batched, with_helpers
from esperson.api.workspace import Workspace
from esperson.errors import AuthenticationError, EngineError, ForbiddenError, InputError
from esperson.names.parsing import Name
from esperson.screening.results import Screening, failure
from esperson.settings import Settings
from esperson.store.indices import Index, IndexKind
from esperson.values import Record

_RULED_OUT_AT_ONCE = 1000
_JOB_RECORDS = 8
_JOBS_WORTH_NO_WORKER = 3
_FAILURES_IN_A_ROW = 3


def screen_records(
    access: Access, options: Options, records: Iterable[Record]
) -> Generator[list[Screening], None, None]:
    """A few at a time, in the order given."""
    waiting: deque[list[Screening | Record]] = deque()

    def jobs() -> Iterator[list[Record]]:
        for batch in batched(records, _RULED_OUT_AT_ONCE):
            for stretch in _stretches(_ruled_out(access, options, batch)):
                waiting.append(stretch)
                yield [each for each in stretch if isinstance(each, Record)]

    failures = 0
    for results in with_helpers(_Work(access, options), jobs(), access.own.settings, few=_JOBS_WORTH_NO_WORKER):
        made = iter(results)
        yield [next(made) if isinstance(each, Record) else each for each in waiting.popleft()]
        failures = failures + len(results) if all(each.failed for each in results) else 0
        if failures >= _FAILURES_IN_A_ROW:
            # Raises if the cluster has gone, rather than let every other record wait for it in turn.
            access.own.engine.count(access.indices["pages"].alias)


def _stretches(rows: Iterable[Screening | Record]) -> Iterator[list[Screening | Record]]:
    """Consecutive rows, with a job's worth of records to search for in each."""
    stretch, records = [], 0
    for row in rows:
        stretch.append(row)
        if (records := records + isinstance(row, Record)) == _JOB_RECORDS:
            yield stretch
            stretch, records = [], 0
    if stretch:
        yield stretch


def _ruled_out(access: Access, options: Options, records: Sequence[Record]) -> list[Screening | Record]:
    """A result for each record that needs no search of its own. The others stay as they are."""
    ledger = Screener(access, options).ledger
    ledger.load(records=(record.id for record in records))
    rows: list[Screening | Record] = list(records)
    names: dict[int, Name] = {}
    for at, record in enumerate(records):
        try:
            # A confirmed page need not hold the name.
            if not ledger.of_record(record.id):
                names[at] = name_of(record)
        except InputError as error:
            rows[at] = failure(record, error)
    for at, has_hits in zip(names, access.finder.has_hits(list(names.values())), strict=True):
        if not has_hits:
            rows[at] = Screening(records[at].id, records[at].name, "no hits")
    return rows


class _Work:
    """Screens a few records. Sent to a worker process, it connects anew there."""

    def __init__(self, access: Access, options: Options) -> None:
        self._access, self._options = access, options

    def __reduce__(self) -> tuple[object, ...]:
        access = self._access
        caller = access.asking.authorization if isinstance(access.asking, CallerWorkspace) else None
        return _in_worker, (access.own.engine.settings, dict(access.indices), self._options, caller)

    def __call__(self, records: Sequence[Record]) -> list[Screening]:
        screener = Screener(self._access, self._options)
        screener.ledger.load(records=(record.id for record in records))
        return list(map(partial(_screened, screener), records))


def _in_worker(settings: Settings, indices: dict[IndexKind, Index], options: Options, caller: str | None) -> _Work:
    own = _workspace(settings)
    return _Work(Access(own, CallerWorkspace(own, caller) if caller else own, indices), options)


_workspace = cache(Workspace)


def _screened(screener: Screener, record: Record) -> Screening:
    try:
        return screener.screen(record)
    except (AuthenticationError, ForbiddenError):
        raise
    except (EngineError, InputError) as error:
        return failure(record, error)
