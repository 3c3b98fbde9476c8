"""Compares a run with the last finished one, and remembers it once it has finished too."""

from collections.abc import Sequence
from datetime import UTC, datetime
from hashlib import pbkdf2_hmac

from esperson.api.callers import CallerWorkspace
from esperson.api.screen.access import Access
from esperson.errors import ForbiddenError
from esperson.screening.changes import changes, offered_pages
from esperson.screening.results import Screening
from esperson.store.documents import page_stamps
from esperson.store.screenings import ScreeningStore
from esperson.values import Json

_HASH_ROUNDS = 200_000


class History:
    """Each caller has their own, since each sees other pages."""

    def __init__(self, access: Access) -> None:
        self._access = access
        self._viewer = _viewer(access)
        index = access.own.indices.find("screenings", access.collection)
        self._store = ScreeningStore(access.own.engine, index.alias, self._viewer) if index else None
        self._rows: dict[str, Json | None] = {}
        self._before: dict[str, list[Json]] = {}

    def load(self, ids: Sequence[str] | None) -> None:
        """What was found last time for these records, or for all."""
        self._before = self._store.pages(ids) if self._store else {}

    def note(self, results: Sequence[Screening]) -> list[Screening]:
        """Returns what has changed, for those of these records where anything has."""
        results = [each for each in results if each.status != "no hits" or each.id in self._before]
        pages = list({hit.id for each in results for group in each.groups for hit in group.hits})
        stamps = page_stamps(self._access.own.engine, self._access.indices["pages"].alias, pages)
        digests, changed = {page: stamp.digest for page, stamp in stamps.items()}, []
        for result in results:
            now = offered_pages(result, digests)
            # After a failure, the next run must still compare with the last that saw the record's pages.
            if not result.failed:
                self._rows[result.id] = _row(result, now) if result.total else None
            changed.append(changes(result, now, self._before.get(result.id, ())))
        return list(filter(None, changed))

    def finish(self) -> None:
        if not self._rows:
            return
        try:
            index = self._access.own.indices.ensure("screenings", self._access.collection)
            ScreeningStore(self._access.own.engine, index.alias, self._viewer).replace(self._rows)
        except ForbiddenError as error:
            raise ForbiddenError(f"The run is whole, but could not be remembered. {error} Or use --dry-run.") from None


def _viewer(access: Access) -> str:
    if not isinstance(access.asking, CallerWorkspace):
        return ""
    if access.caller:
        return access.caller.key
    # A proxy may tell callers apart where the cluster cannot. Their header may hold a password, hence the slow hash.
    salt = access.own.indices.alias("screenings", access.collection)
    return pbkdf2_hmac("sha256", access.asking.authorization.encode(), salt.encode(), _HASH_ROUNDS, 16).hex()


def _row(result: Screening, pages: list[Json]) -> Json:
    counts = {"matching": len(result.pages("match")), "possible": len(result.pages("possible"))}
    about = {"name": result.name, "status": result.status, "total": result.total, "screened_at": datetime.now(UTC)}
    return {**about, **counts, "pages": pages}
