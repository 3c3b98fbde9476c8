"""Scores grouping on labelled result sets. The labels are only seen once the groups are made."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from esperson.api.search.given_hits import given_hits
from esperson.api.search.unseen_hits import group_unseen, needs_an_index
from esperson.api.workspace import Workspace
from esperson.errors import InputError
from esperson.evaluation.groups import Scores, baselines, score
from esperson.evaluation.tfidf import TFIDF, TfidfBaseline
from esperson.features.pages.content import PageContent
from esperson.features.stop_words import stop_words
from esperson.grouping.settings import GroupingSettings
from esperson.names.parsing import Name
from esperson.sources.labelled.groups import read_labelled_names
from esperson.sources.pages.files import read_pages
from esperson.values import Language, Page, Problem, Progress


@dataclass(frozen=True, slots=True)
class GroupEvaluation:
    """`scores` is by system, then by name. The systems are those asked for, then the baselines."""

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
    evaluation, baseline = GroupEvaluation({}, []), TfidfBaseline(stop_words())
    for labelled in read_labelled_names(folder):
        name, pages = Name.parse(labelled.name), list(read_pages([labelled.hits], workspace.settings.limits))
        if any(map(needs_an_index, systems.values())):
            with given_hits(workspace, pages, language, progress) as hits:
                found = {system: hits.group(name, settings) for system, settings in systems.items()}
        else:
            found = {
                system: group_unseen(workspace, pages, name, settings, language, progress)
                for system, settings in systems.items()
            }
        texts = {page.id: _text_of(page) for page in pages if isinstance(page, Page)}
        predicted = {system: [[hit.id for hit in each.hits] for each in own.groups] for system, own in found.items()}
        for system, groups in {**predicted, **baselines(list(texts))}.items():
            evaluation.scores.setdefault(system, {})[labelled.name] = score(groups, labelled.people)
        baseline.add(labelled.name, texts, labelled.people)
        problems = next(iter(found.values())).problems
        evaluation.problems.extend(Problem(f"{labelled.name}: {each.where}", each.cause) for each in problems)
    evaluation.scores[TFIDF] = baseline.best()
    return evaluation


def _text_of(page: Page) -> str:
    try:
        content = PageContent.of(page)
    except InputError:
        return f"{page.title}\n{page.snippet}"
    return f"{content.title}\n{content.snippet}\n{content.text}"
