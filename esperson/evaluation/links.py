"""Measures of linking. Precision is over the links made, and recall over the mentions that have a record."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from esperson.linking.results import Candidate, LinkedMention

RANKINGS = ("confidence", "support", "cosine")
_CALIBRATION_BINS = 10


class Point(NamedTuple):
    threshold: float
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return _ratio(2 * self.precision * self.recall, self.precision + self.recall)


@dataclass(frozen=True, slots=True)
class LinkScores:
    """`calibration_error` is the mean gap between confidence and accuracy, where confidence is a probability.

    `suggested_threshold` gives the most recall at `wanted_precision`, and is None if no threshold reaches that.
    """

    mentions: int
    precision: float
    recall: float
    f1: float
    nil_accuracy: float
    candidate_recall: float
    threshold: float
    best_f1: float
    best_threshold: float
    wanted_precision: float
    suggested_threshold: float | None
    recall_at_wanted_precision: float
    calibration_error: float | None


def score_links(
    answers: Sequence[LinkedMention],
    gold: Sequence[str | None],
    threshold: float,
    *,
    wanted_precision: float = 0.9,
    calibrated: bool = True,
) -> LinkScores:
    pairs = list(zip(answers, gold, strict=True))
    linkable = [(answer, truth) for answer, truth in pairs if truth is not None]
    correct = sum(answer.record == truth for answer, truth in linkable)
    made = Point(
        threshold, _ratio(correct, sum(each.record is not None for each in answers)), _ratio(correct, len(linkable))
    )
    points = curve(answers, gold)
    best = max(points, key=attrgetter("f1"), default=made)
    precise = max(
        (point for point in points if point.precision >= wanted_precision), key=attrgetter("recall"), default=None
    )
    rejected = sum(answer.record is None and truth is None for answer, truth in pairs)
    proposed = sum(any(each.id == truth for each in answer.candidates) for answer, truth in linkable)
    return LinkScores(
        mentions=len(pairs),
        precision=made.precision,
        recall=made.recall,
        f1=made.f1,
        nil_accuracy=_ratio(rejected, len(pairs) - len(linkable)),
        candidate_recall=_ratio(proposed, len(linkable)),
        threshold=threshold,
        best_f1=best.f1,
        best_threshold=best.threshold,
        wanted_precision=wanted_precision,
        suggested_threshold=precise.threshold if precise else None,
        recall_at_wanted_precision=precise.recall if precise else 0.0,
        calibration_error=_calibration_error(_ranked(answers, gold, attrgetter("confidence"))) if calibrated else None,
    )


def curve(answers: Sequence[LinkedMention], gold: Sequence[str | None], ranking: str = "confidence") -> list[Point]:
    """Precision and recall at every threshold on one of the `RANKINGS`, from the highest down."""
    linkable = sum(truth is not None for truth in gold)
    points, made, correct = [], 0, 0
    for value, tied in groupby(_ranked(answers, gold, attrgetter(ranking)), key=lambda each: each[0]):
        outcomes = [right for _, right in tied]
        made, correct = made + len(outcomes), correct + sum(outcomes)
        points.append(Point(value, correct / made, _ratio(correct, linkable)))
    return points


def _ranked(
    answers: Sequence[LinkedMention], gold: Sequence[str | None], value: Callable[[Candidate], float]
) -> list[tuple[float, bool]]:
    chosen = ((answer.candidates[0], truth) for answer, truth in zip(answers, gold, strict=True) if answer.candidates)
    return sorted(((value(candidate), candidate.id == truth) for candidate, truth in chosen), reverse=True)


def _calibration_error(ranked: Sequence[tuple[float, bool]]) -> float:
    bins = groupby(ranked, key=lambda each: min(int(each[0] * _CALIBRATION_BINS), _CALIBRATION_BINS - 1))
    return _ratio(sum(abs(sum(confidence - right for confidence, right in each)) for _, each in bins), len(ranked))


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
