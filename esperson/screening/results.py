"""What screening answers. Dumped as JSON, a `Screening` is a line of `esperson screen --json`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

from esperson.grouping.results import Group, Groups
from esperson.review.decisions import Decision
from esperson.values import Record

ScreeningStatus = Literal["match", "possible", "namesakes only", "no hits"]
STATUSES: tuple[ScreeningStatus, ...] = get_args(ScreeningStatus)


@dataclass(frozen=True, slots=True)
class Screening:
    """One record's result. `total` pages have one of its names, and `grouped` of them were read.

    `groups` match or are possible, best first, and the first candidate of each is this record.
    `problem` says why the search failed or was cut short. Then the status is `match` or `possible`, never clear.
    Where only changes were asked for, `groups` hold just the `new` pages, and `left` are no longer in any.
    """

    id: str
    name: str
    status: ScreeningStatus
    total: int = 0
    groups: tuple[Group, ...] = ()
    grouped: int = 0
    problem: str | None = None
    decisions: tuple[Decision, ...] = ()
    new: tuple[str, ...] = ()
    left: tuple[str, ...] = ()

    @property
    def failed(self) -> bool:
        return self.problem is not None and not self.grouped

    def pages(self, status: str) -> list[str]:
        """The ids of the pages that `match`, or that are only `possible`."""
        best = {hit.id: group.candidates[0].status for group in reversed(self.groups) for hit in group.hits}
        return [page for page, own in best.items() if own == status]


def screening_of(record: Record, found: Groups, decisions: Sequence[Decision] = ()) -> Screening:
    """`found` are all the groups under the record's names."""
    offered = sorted(
        (group for group in (_with_first(record.id, each) for each in found.groups) if group),
        key=lambda group: (group.candidates[0].status != "match", -group.candidates[0].confidence),
    )
    status: ScreeningStatus = "namesakes only" if found.total else "no hits"
    if offered and offered[0].candidates[0].status == "match":
        status = "match"
    elif offered or found.problem:
        status = "possible"
    return Screening(
        record.id, record.name, status, found.total, tuple(offered), found.grouped, found.problem, tuple(decisions)
    )


def failure(record: Record, cause: object) -> Screening:
    return Screening(record.id, record.name, "possible", problem=f"It could not be screened. {cause}")


def _with_first(record: str, group: Group) -> Group | None:
    """The group with the record as its first candidate, if it may be about it."""
    ranked = sorted(group.candidates, key=lambda each: each.id != record)
    if ranked and ranked[0].id == record and ranked[0].status != "no":
        return replace(group, candidates=tuple(ranked))
    return None
