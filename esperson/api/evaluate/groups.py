"""Scores grouping on labelled result sets. The labels are only seen once the groups are made."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from esperson.api.search.given_hits import given_hits
from esperson.api.workspace import Workspace
from esperson.evaluation.groups import Scores, baselines, score
from esperson.grouping.settings import GroupingSettings
from esperson.names.parsing import Name
from esperson.sources.labelled.groups import read_labelled_names
from esperson.sources.pages.files import read_pages
from esperson.values import Language, Problem, Progress


@dataclass(frozen=True, slots=True)
class GroupEvaluation:
    """`scores` is by system, then by name. The systems are those asked for, then the three baselines."""

    scores: dict[str, dict[str, Scores]]
    problems: list[Problem]

    def mean(self, system: str) -> Scores:
        return Scores.mean(list(self.scores[system].values()))


def evaluate_groups(
    workspace: Workspace,
    folder: Path,
    systems: Mapping[str, GroupingSettings],
    language: Language | None = None,
    progress: Progress | None = None,
) -> GroupEvaluation:
    evaluation = GroupEvaluation({}, [])
    for labelled in read_labelled_names(folder):
        name = Name.parse(labelled.name)
        with given_hits(workspace, read_pages([labelled.hits], workspace.settings.limits), language, progress) as hits:
            predicted = {
                system: [[hit.id for hit in group.hits] for group in hits.group(name, settings).groups]
                for system, settings in systems.items()
            }
        for system, groups in {**predicted, **baselines(list(hits.headings))}.items():
            evaluation.scores.setdefault(system, {})[labelled.name] = score(groups, labelled.people)
        evaluation.problems.extend(Problem(f"{labelled.name}: {each.where}", each.cause) for each in hits.problems)
    return evaluation
