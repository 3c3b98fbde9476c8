"""Links groups to records as reviewers have decided, and lets their decisions teach about the other groups."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from esperson.grouping.grouper import Linker
from esperson.linking.excerpts import Excerpt, Sought
from esperson.linking.results import Candidate, GroupLink, LinkedRecord
from esperson.review.decisions import Decision
from esperson.review.implications import Implications, Pages
from esperson.values import Record

_STRANGERS_IN_A_RIGHT_GROUP = 0.1
"""The share of its pages. Rejecting that many, or one of a small match, multiplies the odds of the rest by it."""
_SUREST = 0.9999
"""Only a reviewer's word is certain."""


@dataclass(frozen=True, slots=True)
class ReviewedLinker:
    """`records` are those to link anew, each by a linker from `seeking`. `usual` links all others, if any count."""

    implied: Implications
    records: Mapping[str, Record]
    seeking: Callable[[Sought], Linker]
    usual: Linker | None
    threshold: float

    def has_candidates(self) -> bool:
        return bool(self.records or (self.usual and self.usual.has_candidates()))

    def has_keys(self) -> bool:
        return bool(self.usual and self.usual.has_keys())

    def key_owners(self, pages: Sequence[Excerpt]) -> list[str | None]:
        return self.usual.key_owners(pages) if self.usual else [None] * len(pages)

    def __call__(self, groups: Sequence[Sequence[Excerpt]]) -> list[GroupLink]:
        pages = [frozenset(page.id for page in group) for group in groups]
        links = self.usual(groups) if self.usual else [GroupLink(reason="too little evidence")] * len(groups)
        candidates = [{each.id: each for each in link.candidates} for link in links]
        for record in self.records.values():
            taught = self.seeking(self._sought(record, groups))(groups)
            for own, link, found in zip(pages, taught, candidates, strict=True):
                unlikely = Candidate(record.id, record.name, 0.0, 1.0, 0.0, 0.0)
                candidate = next((each for each in link.candidates if each.id == record.id), unlikely)
                found[record.id] = self._decided(replace(candidate, confidence=min(candidate.confidence, _SUREST)), own)
        self._leave_records_behind(pages, candidates)
        return [self._link(*each) for each in zip(pages, candidates, links, strict=True)]

    def _sought(self, record: Record, groups: Sequence[Sequence[Excerpt]]) -> Sought:
        implied = self.implied
        confirmed = implied.confirmed.get(record.id, frozenset())
        # A page that was taken out of a match resembles it, and would count against the pages that stayed.
        namesakes = {
            page
            for each in implied.of_kind("reject")
            if each.record == record.id and not implied.left_behind(each)
            for page in implied.with_merged(each.pages)
        }
        pages = [page for group in groups for page in group]
        return Sought(
            record, [page for page in pages if page.id in confirmed], [page for page in pages if page.id in namesakes]
        )

    def _decided(self, candidate: Candidate, pages: Pages) -> Candidate:
        implied, record = self.implied, candidate.id
        confirmed = implied.confirmed.get(record, frozenset())
        if pages & confirmed:
            return replace(candidate, confidence=1.0, status="match")
        if pages & implied.rejected.get(record, frozenset()) or any(
            (pages & set(each.pages) and confirmed & set(each.others))
            or (pages & set(each.others) and confirmed & set(each.pages))
            for each in implied.of_kind("split")
        ):
            return replace(candidate, confidence=0.0, status="no")
        left = [
            each for each in implied.of_kind("reject") if each.record == record and pages & implied.left_behind(each)
        ]
        return self._weakened(candidate, left, confirmed) if left and candidate.status != "no" else candidate

    def _weakened(self, candidate: Candidate, rejections: Sequence[Decision], confirmed: Pages) -> Candidate:
        """For the rest of a match that pages were rejected from. The reviewer left it, so it is never cleared."""
        surprise = sum(len(each.pages) / max(1, len(each.others) * _STRANGERS_IN_A_RIGHT_GROUP) for each in rejections)
        weight = candidate.confidence * _STRANGERS_IN_A_RIGHT_GROUP**surprise
        confidence = round(weight / max(weight + 1 - candidate.confidence, 1e-9), 4)
        is_someone_else = confirmed and all(confirmed.isdisjoint(each.others) for each in rejections)
        stands = candidate.status == "match" and confidence >= self.threshold and not is_someone_else
        return replace(candidate, confidence=confidence, status="match" if stands else "possible")

    def _leave_records_behind(self, pages: Sequence[Pages], candidates: Sequence[dict[str, Candidate]]) -> None:
        """Where both sides of a split match a record, it stays with the group that the pages left."""
        for split in self.implied.of_kind("split"):
            stayed = (found for own, found in zip(pages, candidates, strict=True) if own & set(split.others))
            kept = {each.id for found in stayed for each in found.values() if each.status == "match"}
            for own, found in zip(pages, candidates, strict=True):
                if own & set(split.pages) and not own & set(split.others):
                    found |= {id_: _doubted(found[id_]) for id_ in kept & found.keys() if found[id_].confidence < 1}

    def _link(self, pages: Pages, found: Mapping[str, Candidate], usual: GroupLink) -> GroupLink:
        owners = [record for record, confirmed in self.implied.confirmed.items() if pages & confirmed]
        if owners:
            # The table may list one person twice, so what matches on its own evidence is still worth a look.
            rivals = (
                replace(each, status="possible" if each.status == "match" else "no")
                for each in found.values()
                if each.id not in owners
            )
            ranked = [*(found[id_] for id_ in owners if id_ in found), *sorted(rivals, key=_rank)]
        else:
            ranked = sorted(found.values(), key=_rank)
        matches = [each for each in ranked if each.status == "match"]
        if len(matches) > 1 and not owners:
            return GroupLink(None, tuple(map(_doubted, ranked)), "tie")
        if matches:
            return GroupLink(LinkedRecord(matches[0].id, matches[0].name, matches[0].confidence), tuple(ranked))
        return GroupLink(None, tuple(ranked), usual.reason if usual.reason == "tie" else "too little evidence")


def _doubted(candidate: Candidate) -> Candidate:
    return replace(candidate, status="possible") if candidate.status == "match" else candidate


def _rank(candidate: Candidate) -> tuple[int, float]:
    return ("match", "possible", "no").index(candidate.status), -candidate.confidence
