"""Fits esperson/linking/weights.json, and reports accuracy with each set or name left out of the fit.

python -m training.linking [--write] [--ablation] [--screening] [--cache DIR]
"""

import argparse
import tempfile
from collections.abc import Mapping
from pathlib import Path

from esperson.api.evaluate.screening import evaluate_screening
from esperson.api.screen.screener import Options
from esperson.api.workspace import Workspace
from esperson.linking.settings import LinkingSettings
from esperson.linking.weights import WEIGHTS_FILE
from esperson.settings import Settings
from training.linking import probe
from training.linking.groups import assess_searches, fit_groups
from training.linking.mentions import ablation, assess_sets, fit_mentions
from training.linking.model import write_weights


def screen_held_out(
    workspace: Workspace, data: Path, mentions: Mapping[str, float], folds: Mapping[str, Mapping[str, float]]
) -> None:
    """`esperson eval screening`, with each name under weights that were fitted without it."""
    with tempfile.TemporaryDirectory() as folder:

        def options_for(name: str) -> Options:
            write_weights(file := Path(folder, f"{name}.json"), mentions, folds[name])
            return Options(linking=LinkingSettings(weights=file))

        print(evaluate_screening(workspace, data / "screening" / "weps1-pages", options_for).figures())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("data"))
    parser.add_argument("--cache", type=Path, help="keep the searches here, and use those that are there")
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    parser.add_argument("--ablation", action="store_true", help="also refit without each kind of signal")
    parser.add_argument("--screening", action="store_true", help="also run the whole of screening, cross-validated")
    arguments = parser.parse_args()
    workspace = Workspace(Settings.from_environment())
    sets = assess_sets(workspace, arguments.data, arguments.cache)
    mentions = fit_mentions(sets)
    groups, folds = fit_groups(assess_searches(workspace, arguments.data, arguments.cache))
    if arguments.write:
        write_weights(WEIGHTS_FILE, mentions, groups)
        probe.write(mentions, groups)
    if arguments.ablation:
        ablation(sets)
    if arguments.screening:
        screen_held_out(workspace, arguments.data, mentions, folds)


if __name__ == "__main__":
    main()
