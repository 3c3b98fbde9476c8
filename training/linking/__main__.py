"""Fits esperson/linking/weights.json, and reports accuracy with each set left out of the fit.

python -m training.linking [--write] [--ablation]
"""

import argparse
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import orjson

from esperson.api.evaluate.links import temporary_table
from esperson.api.workspace import Workspace
from esperson.evaluation.links import LinkScores, score_links
from esperson.features.analyser import Analysis
from esperson.linking import linker, probability
from esperson.linking.passages import Mention, Passage
from esperson.linking.records import Counts
from esperson.linking.scores import key_holder
from esperson.linking.settings import LinkingSettings
from esperson.linking.weights import WEIGHTS_FILE
from esperson.settings import Settings
from esperson.text.folding import language_of
from training.linking.groups import fit_groups
from training.linking.model import GROUP_EVIDENCE, MENTION_EVIDENCE, Choices, Meanings, choices, fit
from training.linking.sets import LABELLED, LinkSet, link_sets

DEFAULTS = LinkingSettings()
MEANINGS = {name: meaning for group in MENTION_EVIDENCE.values() for name, meaning in group.items()}


class Gathered(NamedTuple):
    """A set with its searches done, so that it can be scored under any weights."""

    name: str
    mentions: list[list[Mention]]
    gold: list[str | None]
    counts: Counts
    choices: Choices


def gather(workspace: Workspace, labelled: LinkSet) -> Gathered:
    passages = (Passage(text.text, language_of(text.text), _no_analysis) for text in labelled.texts)
    by_text = [
        linker.mentions_at(each, text.mentions or ()) for each, text in zip(passages, labelled.texts, strict=True)
    ]
    mentions = [mention for each in by_text for mention in each]
    with temporary_table(workspace, labelled.records) as (store, _):
        counts = linker.Linker(store, DEFAULTS).gather(mentions)
    cases = [
        (
            {
                option.profile.id: each.evidence
                for option, each in zip(mention.options, probability.weigh(mention, counts), strict=True)
            },
            gold,
        )
        for mention, gold in zip(mentions, labelled.gold, strict=True)
        if mention.options and not key_holder(mention, counts)
    ]
    return Gathered(labelled.name, by_text, labelled.gold, counts, choices(cases, labelled.share))


def _no_analysis(*_: str) -> Analysis:
    return Analysis()


def scored(gathered: Gathered, weights: Mapping[str, float], settings: LinkingSettings = DEFAULTS) -> LinkScores:
    weights = defaultdict(float, weights)
    answers = [
        one for mentions in gathered.mentions for one in linker.answers(mentions, gathered.counts, settings, weights)
    ]
    return score_links(answers, gathered.gold, settings.threshold)


def left_out(sets: Sequence[Gathered], one: Gathered, meanings: Meanings) -> dict[str, float]:
    """A set that is derived from another is left out with it."""
    return fit([other.choices for other in sets if other.name.split()[0] != one.name.split()[0]], meanings)


def report(label: str, scores: LinkScores) -> None:
    print(
        f"{label:<30} P {scores.precision:.3f}  R {scores.recall:.3f}  F1 {scores.f1:.3f}  "
        f"best F1 {scores.best_f1:.3f} at {scores.best_threshold:.2f}  NIL {scores.nil_accuracy:.3f}  "
        f"R at P .9 {scores.recall_at_wanted_precision:.3f}  calibration error {scores.calibration_error:.3f}"
    )


def ablation(sets: Sequence[Gathered]) -> None:
    """F1 without each kind of evidence: fitted on all sets, then with the scored set left out."""
    labelled = [each for each in sets if each.name in LABELLED]
    variants = {"nothing": (MEANINGS, DEFAULTS), "coreference": (MEANINGS, replace(DEFAULTS, coreference=False))}
    for kind, dropped in list(MENTION_EVIDENCE.items())[1:]:
        variants[kind] = ({name: meaning for name, meaning in MEANINGS.items() if name not in dropped}, DEFAULTS)
    for kind, (meanings, settings) in variants.items():
        weights = fit([each.choices for each in sets], meanings)
        figures = [scored(each, weights, settings).f1 for each in labelled]
        figures += [scored(each, left_out(sets, each, meanings), settings).f1 for each in labelled]
        print(f"without {kind:<30}", *(f"{figure:.3f}" for figure in figures))


def write(models: Mapping[str, tuple[Mapping[str, float], Meanings]]) -> None:
    sections = []
    for model, (weights, meanings) in models.items():
        entries = (
            f'    "{name}": {{"weight": {weight}, "meaning": {orjson.dumps(meanings[name][1]).decode()}}}'
            for name, weight in weights.items()
        )
        sections.append(f'  "{model}": {{\n' + ",\n".join(entries) + "\n  }")
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(sections) + "\n}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("data"))
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    parser.add_argument("--ablation", action="store_true", help="also refit without each kind of evidence")
    arguments = parser.parse_args()
    workspace = Workspace(Settings.from_environment())
    sets = [gather(workspace, each) for each in link_sets(arguments.data)]
    weights = fit([each.choices for each in sets], MEANINGS)
    for each in sets:
        report(f"{each.name}, left out", scored(each, left_out(sets, each, MEANINGS)))
        report(f"{each.name}, in the fit", scored(each, weights))
    group_weights = fit_groups(workspace, arguments.data)
    if arguments.write:
        write({"mentions": (weights, MEANINGS), "groups": (group_weights, GROUP_EVIDENCE)})
    if arguments.ablation:
        ablation(sets)


if __name__ == "__main__":
    main()
