"""What every kind of report holds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from esperson.grouping.results import Group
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


def fields_that(verdict: str, group: Group) -> str:
    """Such as "employer: Acme; born: 1970 (pages: 1931)"."""
    return "; ".join(
        f"{each.field}: {each.record}" + (f" (pages: {each.text})" if verdict == "conflicts" else "")
        for each in group.candidates[0].facts
        if each.verdict == verdict
    )


def profile_text(group: Group) -> str:
    return "; ".join(f"{each.kind}: {each.text}" for each in group.profile)
