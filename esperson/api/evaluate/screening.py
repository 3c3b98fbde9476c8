"""Scores screening on labelled clients. The labels only reach it as a simulated reviewer's three answers."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

from esperson.api.review.deciding import with_what_stays
from esperson.api.screen.access import Access
from esperson.api.screen.screener import Options, Screener
from esperson.api.search.given_hits import given_hits
from esperson.api.workspace import Workspace
from esperson.errors import InputError
from esperson.evaluation.screening import GROUPS_LOOKED_AT, Offer, Outcome, Scores, next_question
from esperson.review.decisions import Decision
from esperson.screening.results import Screening
from esperson.sources.labelled.screening import LabelledClients, read_labelled_clients
from esperson.sources.pages.files import read_pages
from esperson.sources.tables.records import read_records
from esperson.values import Json, Language, Problem, Progress, Record


@dataclass(frozen=True, slots=True)
class ScreeningEvaluation:
    """Each name's outcomes, `unaided` and after the reviewer's answers."""

    unaided: dict[str, list[Outcome]] = field(default_factory=dict)
    reviewed: dict[str, list[Outcome]] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def figures(self, name: str | None = None) -> Json:
        """Over one name's clients, or over all."""
        unaided, reviewed = (
            Scores.of([each for own, outcomes in by_name.items() if name in (None, own) for each in outcomes])
            for by_name in (self.unaided, self.reviewed)
        )
        return asdict(unaided) | {"reviewed_page_f1": reviewed.page_f1, "reviewed_false_alarms": reviewed.false_alarms}


def evaluate_screening(
    workspace: Workspace,
    folder: Path,
    options_for: Callable[[str], Options],
    language: Language | None = None,
    progress: Progress | None = None,
) -> ScreeningEvaluation:
    """`options_for` may give each name a model that was fitted without it."""
    evaluation, limits = ScreeningEvaluation(), workspace.settings.limits
    for labelled in read_labelled_clients(folder):
        with (
            given_hits(workspace, read_pages([labelled.hits], limits), language, progress) as hits,
            workspace.indices.draft("records", "clients") as table,
        ):
            access = Access(workspace, workspace, {"pages": hits.index, "records": table})
            outcomes = list(screen_clients(access, labelled, options_for(labelled.name)))
        evaluation.unaided[labelled.name] = [unaided for unaided, _ in outcomes]
        evaluation.reviewed[labelled.name] = [reviewed for _, reviewed in outcomes]
        evaluation.problems.extend(Problem(f"{labelled.name}: {each.where}", each.cause) for each in hits.problems)
    return evaluation


def screen_clients(access: Access, labelled: LabelledClients, options: Options) -> Iterator[tuple[Outcome, Outcome]]:
    """The table stays empty, so each client is screened as its only bearer of the name."""
    for client in _clients(access.own, labelled):
        own, asked, screener = labelled.pages[client.id], set[str](), Screener(access, options)
        screener.ledger.records[client.id] = client
        result = screener.screen(client)
        unaided = Outcome.of(_offers(result), own, labelled.judged)
        for number in range(GROUPS_LOOKED_AT):
            if (page := next_question(_offers(result), labelled.judged, asked)) is None:
                break
            asked.add(page)
            answer = Decision(str(number), "confirm" if page in own else "reject", client.name, client.id, (page,))
            screener.ledger.add([with_what_stays(answer, result)])
            result = screener.screen(client)
        yield unaided, Outcome.of(_offers(result), own, labelled.judged)


def _clients(workspace: Workspace, labelled: LabelledClients) -> Iterator[Record]:
    for client in read_records([labelled.clients], limits=workspace.settings.limits):
        if isinstance(client, Problem):
            raise InputError(f"{client.where}: {client.cause}")
        if client.id not in labelled.pages:
            raise InputError(f"The gold.json of {labelled.name} lacks the client {client.id!r}. List their pages.")
        yield client


def _offers(result: Screening) -> list[Offer]:
    return [Offer([hit.id for hit in each.hits], each.candidates[0].status == "match") for each in result.groups]
