"""`esperson eval links`: score linking on labelled texts."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from esperson.cli import options, terminal
from esperson.cli.link import Threshold, linking_settings

if TYPE_CHECKING:
    from esperson.evaluation.links import LinkScores


def links(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder with records.jsonl and documents.jsonl.")],
    method: options.MethodOption = options.MethodChoice.DEFAULT,
    threshold: Threshold = None,
    precision: Annotated[float, typer.Option("--precision", help="Suggest a threshold for this precision.")] = 0.9,
    plot: Annotated[Path | None, typer.Option("--plot", help="Draw precision-recall curves to this image.")] = None,
    as_json: options.AsJson = False,
    url: options.Url = None,
) -> None:
    """Score linking against labelled mentions, and suggest a threshold."""
    from esperson.api.evaluate.links import evaluate_links
    from esperson.evaluation.curves import draw_curves

    settings = linking_settings(options.method(method), threshold)
    with options.connect(url) as esperson, terminal.progress("Linking", "mentions") as progress:
        result = evaluate_links(esperson.workspace, folder, settings, wanted_precision=precision, progress=progress)
    for problem in result.problems:
        terminal.err.print(f"{terminal.plain(problem.where)}: {terminal.plain(problem.cause)}", style="yellow")
    if as_json:
        terminal.print_json(result.scores)
    else:
        _show(result.scores)
    if plot:
        draw_curves(result.curves, plot)


def _show(scores: "LinkScores") -> None:
    measures = {
        "Precision": scores.precision,
        "Recall": scores.recall,
        "F1": scores.f1,
        "NIL accuracy": scores.nil_accuracy,
        "Candidate recall": scores.candidate_recall,
        "Calibration error": scores.calibration_error,
    }
    lines = [f"{scores.mentions:,} mentions, at threshold {scores.threshold:g}"]
    lines += [f"  {label:<18}{value:.3f}" for label, value in measures.items() if value is not None]
    lines.append(f"The best F1 is {scores.best_f1:.3f}, with --threshold {scores.best_threshold:g}.")
    if scores.suggested_threshold is None:
        lines.append(f"No threshold reaches precision {scores.wanted_precision:g}.")
    else:
        lines.append(
            f"For precision {scores.wanted_precision:g}, use --threshold {scores.suggested_threshold:g}. "
            f"Recall is then {scores.recall_at_wanted_precision:.3f}."
        )
    terminal.out.print("\n".join(lines))
