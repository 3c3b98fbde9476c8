"""The calls that record and manage reviewers' decisions."""

import getpass
from collections.abc import Iterable, Mapping
from contextlib import suppress
from os import PathLike
from typing import TYPE_CHECKING, Any

from esperson.api.base import DEFAULT, Client
from esperson.api.inputs import many
from esperson.review.decisions import Decision, DecisionKind
from esperson.values import Report

if TYPE_CHECKING:
    from esperson.api.screen.access import Access


class ReviewCalls(Client):
    """A decision that contradicts an earlier one is refused with a `ConflictError`.

    `by` is who decided: the operating system's user unless it is given, and for a caller their name in the cluster.
    """

    def confirm(
        self, record: str, pages: Iterable[str], *, collection: str = DEFAULT, note: str = "", by: str | None = None
    ) -> Decision:
        """These pages are about the record."""
        return self._decide("confirm", record, pages, collection, note, by)

    def reject(
        self, record: str, pages: Iterable[str], *, collection: str = DEFAULT, note: str = "", by: str | None = None
    ) -> Decision:
        """These pages are not about the record."""
        return self._decide("reject", record, pages, collection, note, by)

    def merge(
        self, name: str, pages: Iterable[str], *, collection: str = DEFAULT, note: str = "", by: str | None = None
    ) -> Decision:
        """These pages are about one bearer of the name."""
        return self._decide("merge", name, pages, collection, note, by)

    def split(
        self, name: str, pages: Iterable[str], *, collection: str = DEFAULT, note: str = "", by: str | None = None
    ) -> Decision:
        """These pages are about someone other than the rest of their group."""
        return self._decide("split", name, pages, collection, note, by)

    def decisions(
        self, *, collection: str = DEFAULT, record: str | None = None, name: str | None = None, page: str | None = None
    ) -> list[Decision]:
        """All of them, or those about a record, name or page, oldest first."""
        from esperson.api.review.deciding import listed

        return listed(self._access(collection), record, name, page)

    def undo(self, ids: Iterable[str], *, collection: str = DEFAULT) -> list[Decision]:
        """Delete decisions, and return them. If an id is unknown, none is deleted."""
        from esperson.api.review.deciding import undo

        return undo(self._access(collection), list(many(ids)))

    def import_decisions(
        self, source: str | PathLike[str] | Iterable[Decision | Mapping[str, Any]], *, collection: str = DEFAULT
    ) -> Report:
        """Add exported decisions, given as a file or as values. `problems` names those left out."""
        from esperson.api.review.deciding import import_decisions
        from esperson.api.review.files import given_decisions

        return import_decisions(self._access(collection), given_decisions(source, self.settings.limits))

    def _decide(
        self, kind: DecisionKind, subject: str, pages: Iterable[str], collection: str, note: str, by: str | None
    ) -> Decision:
        from esperson.api.review.deciding import decide

        access = self._access(collection)
        return decide(access, kind, subject, list(many(pages)), note, access.caller_name or by or system_user())

    def _access(self, collection: str) -> "Access":
        from esperson.api.screen.access import Access

        return Access.of(self._own, self.workspace, collection)


def system_user() -> str:
    # A container's user may have no name.
    with suppress(KeyError, OSError):
        return getpass.getuser()
    return "unknown"
