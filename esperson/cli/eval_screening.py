"""`esperson eval screening`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from esperson.cli.options import AsJson, Lang, MethodChoice, MethodOption, Url, connect, language, method

if TYPE_CHECKING:
    from esperson.api.evaluate.screening import ScreeningEvaluation
    from esperson.values import Json

_COLUMNS = {
    "present": ("Present", "d"),
    "absent": ("Absent", "d"),
    "page_f1": ("Page F1", ".3f"),
    "false_alarms": ("False\nalarms", ".0%"),
    "reach": ("Reach", ".0%"),
    "offered": ("Offered", ".2f"),
    "reviewed_page_f1": ("Page F1,\nreviewed", ".3f"),
}


def screening(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A folder per name, with hits.jsonl, clients.jsonl and gold.json.")
    ],
    chosen: MethodOption = MethodChoice.DEFAULT,
    lang: Lang = None,
    as_json: AsJson = False,
    url: Url = None,
) -> None:
    """Score screening, unaided and after a simulated reviewer's three answers for each client."""
    from esperson.api.evaluate.screening import evaluate_screening
    from esperson.api.screen.screener import Options
    from esperson.cli.terminal import print_json, progress, show_problems
    from esperson.grouping.settings import GroupingSettings

    options = Options(grouping=GroupingSettings.of(method(chosen)))
    with connect(url) as esperson, progress("Evaluating", "pages") as advance:
        result = evaluate_screening(esperson.workspace, folder, lambda _: options, language(lang), advance)
    show_problems(result.problems)
    if as_json:
        print_json(
            {"method": method(chosen), **result.figures(), "names": {n: result.figures(n) for n in result.unaided}}
        )
    else:
        show_evaluation(result)


def show_evaluation(result: "ScreeningEvaluation") -> None:
    from rich.table import Column, Table

    from esperson.cli.terminal import out, plain

    def cells(figures: "Json") -> list[str]:
        return ["" if figures[key] is None else format(figures[key], spec) for key, (_, spec) in _COLUMNS.items()]

    table = Table(Column("Name"), *(Column(each, justify="right") for each, _ in _COLUMNS.values()), box=None)
    for name in result.unaided:
        table.add_row(plain(name), *cells(result.figures(name)))
    table.add_row("All clients", *cells(result.figures()), style="bold")
    out.print(table)
