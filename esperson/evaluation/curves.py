"""Draws precision-recall curves."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from esperson.errors import InputError, SetupError
from esperson.evaluation.links import Point


def draw_curves(curves: Mapping[str, Sequence[Point]], path: Path) -> None:
    """The path's suffix chooses the format: .png, .svg or .pdf."""
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise SetupError("Drawing needs matplotlib. Install it with `pip install 'esperson[plot]'`.") from None

    figure = Figure(figsize=(6, 4.5), dpi=150, layout="constrained")
    axes = figure.add_subplot(xlabel="Recall", ylabel="Precision", xlim=(0, 1), ylim=(0, 1.02))
    for ranking, points in curves.items():
        axes.plot([point.recall for point in points], [point.precision for point in points], label=ranking)
    axes.grid(alpha=0.3)
    axes.legend(title="Answers ranked by", loc="lower left")
    try:
        figure.savefig(path)
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be written: {error}. Choose another path.") from None
