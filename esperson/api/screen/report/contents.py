"""What every kind of report holds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from esperson.screening.results import STATUSES, Screening


@dataclass(frozen=True, slots=True)
class Contents:
    """`screened` records gave these `results`. With `only_changes`, those without a change gave none."""

    collection: str
    screened: int
    results: Sequence[Screening]
    only_changes: bool
    made: datetime = field(default_factory=lambda: datetime.now(UTC))

    def ordered(self) -> list[Screening]:
        """What needs attention first, and otherwise as in the table."""
        return sorted(self.results, key=lambda each: STATUSES.index(each.status))

    def counts(self) -> dict[str, int]:
        counted = Counter(each.status for each in self.results)
        return {status: counted[status] for status in STATUSES}
