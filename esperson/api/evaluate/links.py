"""Scores linking on labelled texts, through a temporary index. The linker never sees the labels."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from esperson.api.ingest.records import write_records
from esperson.api.link.texts import link_in
from esperson.api.workspace import Workspace
from esperson.errors import InputError
from esperson.evaluation.links import RANKINGS, LinkScores, Point, curve, score_links
from esperson.linking.results import LinkedMention
from esperson.linking.settings import LinkingSettings
from esperson.sources.labelled.links import read_labelled_texts
from esperson.sources.tables.records import read_records
from esperson.store.records import RecordStore
from esperson.values import Problem, Progress, Record


@dataclass(frozen=True, slots=True)
class LinkEvaluation:
    """`problems` holds the records that could not be loaded."""

    scores: LinkScores
    curves: dict[str, list[Point]]
    problems: list[Problem]


def evaluate_links(
    workspace: Workspace,
    folder: Path,
    settings: LinkingSettings,
    *,
    wanted_precision: float = 0.9,
    progress: Progress | None = None,
) -> LinkEvaluation:
    if not 0 < wanted_precision <= 1:
        raise InputError(f"The wanted precision is {wanted_precision}. Give one above 0 and up to 1, such as 0.9.")
    limits = workspace.settings.limits
    labelled = read_labelled_texts(folder, limits)
    answers: list[LinkedMention] = []
    with temporary_table(workspace, read_records([labelled.records], limits)) as (store, problems):
        # Candidate recall is of all that were weighed.
        for linked in link_in(workspace, store, labelled.texts, replace(settings, listed=2 * settings.candidates)):
            answers += linked.mentions
            if progress:
                progress(len(linked.mentions))
    scores = score_links(
        answers,
        labelled.gold,
        settings.threshold,
        wanted_precision=wanted_precision,
        calibrated=settings.scoring == "probability",
    )
    return LinkEvaluation(scores, {ranking: curve(answers, labelled.gold, ranking) for ranking in RANKINGS}, problems)


@contextmanager
def temporary_table(
    workspace: Workspace, records: Iterable[Record | Problem]
) -> Iterator[tuple[RecordStore, list[Problem]]]:
    """Nobody browses it, so the fields that only serve browsing are not made."""
    with workspace.indices.draft("records", "evaluation") as index:
        report = write_records(workspace, index, records, entities=False)
        yield RecordStore(workspace.engine, index.alias), report.problems
