"""The calls that find the pages about records."""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from esperson.api import saving
from esperson.api.base import DEFAULT, Client
from esperson.api.inputs import many
from esperson.api.search.by_name import checked_filters
from esperson.grouping.results import Groups
from esperson.grouping.settings import GroupingSettings
from esperson.values import Filters, Method, Progress

if TYPE_CHECKING:
    from esperson.api.screen.run import Run


class ScreenCalls(Client):
    def screen(
        self,
        ids: Iterable[str] | None = None,
        *,
        collection: str = DEFAULT,
        new: bool = False,
        size: int | None = None,
        method: Method | GroupingSettings = "default",
        report: str | PathLike[str] | None = None,
        remember: bool = True,
        progress: Progress | None = None,
    ) -> "Run":
        """Yields a `Screening` for every record, or for those with these `ids`, from up to `size` hits each.

        With `new`, only the records whose pages changed since the last finished run, and only those pages.
        Once the last result has been read, the `report` is written, and the run is remembered unless told otherwise.
        """
        from esperson.api.screen.access import Access
        from esperson.api.screen.run import Run
        from esperson.api.screen.screener import Options

        access, options = Access.of(self._own, self.workspace, collection), Options(size, GroupingSettings.of(method))
        chosen, path = None if ids is None else list(many(ids)), None if report is None else Path(report)
        return Run(access, options, chosen, new=new, remember=remember, report=path, progress=progress)

    def search_record(
        self,
        record_id: str,
        *,
        collection: str = DEFAULT,
        filters: Filters | None = None,
        size: int | None = None,
        method: Method | GroupingSettings = "default",
        save: bool = False,
    ) -> Groups:
        """The pages that match one record, under all of its names: one group, or none.

        `possible` counts the further pages that may be about it, which `screen` shows. `save` saves the namesakes' too.
        """
        from esperson.api.screen.access import Access
        from esperson.api.screen.screener import Options, Screener
        from esperson.api.screen.table import chosen_records
        from esperson.screening.results import screening_of

        access = Access.of(self._own, self.workspace, collection)
        record = chosen_records(access.reader, access.table, [record_id])[0]
        screener = Screener(access, Options(size, GroupingSettings.of(method)))
        filters = checked_filters(filters or Filters(), self.settings.limits)
        found = screener.groups(record, filters)
        if save:
            saving.save_groups(self.workspace, collection, screener.groups(record, filters, link_all=True))
        result = screening_of(record, found)
        matching = tuple(group for group in result.groups if group.candidates[0].status == "match")
        return replace(found, groups=matching, possible=len(result.pages("possible")))
