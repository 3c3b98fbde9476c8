"""One run over a table."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from esperson.api.export import replacing
from esperson.api.screen.access import Access
from esperson.api.screen.batches import screen_records
from esperson.api.screen.history import History
from esperson.api.screen.report import Contents, format_of, write_report
from esperson.api.screen.screener import Options
from esperson.api.screen.table import all_records, chosen_records
from esperson.screening.results import Screening
from esperson.values import Progress, Record


class Run(Iterator[Screening]):
    """The results, made as they are read. `records` says how many records there are to screen.

    A run has finished when its last result has been read. One that is closed or dropped before that leaves no trace.
    """

    def __init__(
        self,
        access: Access,
        options: Options,
        ids: Sequence[str] | None,
        *,
        new: bool,
        remember: bool,
        report: Path | None,
        progress: Progress | None,
    ) -> None:
        self._access, self._options, self._ids, self._new, self._progress = access, options, ids, new, progress
        if report:
            format_of(report)
        if ids is None:
            self.records, records = all_records(access.reader, access.table)
        else:
            chosen = chosen_records(access.reader, access.table, ids)
            self.records, records = len(chosen), iter(chosen)
        self._results = self._run(records, remember, report)

    def __next__(self) -> Screening:
        return next(self._results)

    def close(self) -> None:
        self._results.close()

    def contents(self, results: Sequence[Screening]) -> Contents:
        """What a report of these results holds."""
        return Contents(self._access.collection, self.records, results, self._new)

    def _run(self, records: Iterator[Record], remember: bool, report: Path | None) -> Generator[Screening, None, None]:
        history, shown = History(self._access) if remember or self._new else None, list[Screening]()
        if history:
            history.load(self._ids)
        with ExitStack() as stack:
            # Opened first, so that a path that cannot be written is not found out after an hour's work.
            file = stack.enter_context(replacing(report)) if report else None
            for whole in stack.enter_context(closing(screen_records(self._access, self._options, records))):
                changed = history.note(whole) if history else []
                if self._progress:
                    self._progress(len(whole))
                results = changed if self._new else whole
                shown += results if file else ()
                yield from results
            if report and file:
                write_report(file, format_of(report), self.contents(shown))
        if history and remember:
            history.finish()
