"""`esperson eval groups`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from esperson.cli.options import AsJson, Lang, MethodChoice, MethodOption, Url, connect, language, method

if TYPE_CHECKING:
    from esperson.evaluation.groups import Scores

_MEASURES = "B³ P", "B³ R", "B³ F", "Purity", "Inverse", "Purity F", "Swallowed"


def groups(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder per name, with hits.jsonl and gold.json.")],
    chosen: MethodOption = MethodChoice.DEFAULT,
    variants: Annotated[
        bool,
        typer.Option("--variants", help="Also run the paper's variants and window sizes."),
    ] = False,
    lang: Lang = None,
    as_json: AsJson = False,
    url: Url = None,
) -> None:
    """Score grouping by extended B-Cubed, purity and the share swallowed, beside TF-IDF and trivial baselines."""
    from dataclasses import asdict

    from esperson.api.evaluate.groups import evaluate_groups
    from esperson.cli.terminal import out, print_json, progress, show_problems
    from esperson.grouping.settings import GroupingSettings, paper_variants

    main = method(chosen)
    others = paper_variants() if variants else {}
    with connect(url) as esperson, progress("Evaluating", "pages") as advance:
        result = evaluate_groups(
            esperson.workspace, folder, {main: GroupingSettings.of(main), **others}, language(lang), advance
        )
    show_problems(result.problems)
    if as_json:
        print_json(
            {
                "method": main,
                **asdict(result.mean(main)),
                "names": result.scores[main],
                "baselines": {system: result.mean(system) for system in result.scores if system not in (main, *others)},
                "variants": {system: result.mean(system) for system in others},
            }
        )
        return
    _show("Name", result.scores[main])
    out.print()
    _show(f"Mean of {len(result.scores[main])} names", {system: result.mean(system) for system in result.scores})


def _show(heading: str, rows: "dict[str, Scores]") -> None:
    from dataclasses import astuple

    from rich.table import Column, Table

    from esperson.cli.terminal import out, plain

    table = Table(Column(heading, min_width=18), *(Column(each, justify="right") for each in _MEASURES), box=None)
    for label, scores in rows.items():
        table.add_row(plain(label), *(f"{value:.3f}" for value in astuple(scores)[:-2]), f"{scores.swallowed:.0%}")
    out.print(table)
