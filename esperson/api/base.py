"""What the calls of every job share."""

from collections.abc import Iterator
from copy import copy
from functools import partial
from typing import Self

from esperson.api.callers import CallerWorkspace
from esperson.api.inputs import Source, values_of
from esperson.api.workspace import Workspace
from esperson.settings import Settings
from esperson.values import Page, Problem

DEFAULT = "default"


class Client:
    """`workspace` acts as the caller, and `_own` with the settings' own credentials."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings.from_environment()
        self.workspace = self._own = Workspace(self.settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.workspace.close()

    def as_caller(self, authorization: str) -> Self:
        """The same, with someone else's permissions. `authorization` is the header that they would send the cluster.

        To search, they need only be allowed to read the documents. Features and records are joined for them.
        """
        other = copy(self)
        other.workspace = CallerWorkspace(self._own, authorization)
        return other

    def _pages(
        self, source: Source[Page], encoding: str | None = None, skipped: list[Problem] | None = None
    ) -> Iterator[Page | Problem]:
        from esperson.sources.pages.engine_hits import hits_in
        from esperson.sources.pages.fields import checked_page
        from esperson.sources.pages.files import page_from_json, read_pages

        limits = self.settings.limits
        read = partial(read_pages, limits=limits, encoding=encoding, skipped=skipped)
        items: Source[Page] = source if (hits := hits_in(source)) is None else hits
        return values_of(
            items, Page, read, partial(page_from_json, limits=limits), partial(checked_page, limits=limits)
        )
