"""Fits the weights that link a mention, and scores them with each set left out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from esperson.api.evaluate.links import temporary_table
from esperson.api.workspace import Workspace
from esperson.evaluation.links import LinkScores, score_links
from esperson.features.analyser import Analysis
from esperson.linking import linker
from esperson.linking.passages import Mention, Passage
from esperson.linking.records import Counts
from esperson.linking.scores import Score
from esperson.linking.settings import LinkingSettings
from esperson.text.folding import language_of
from training.linking.cache import cached
from training.linking.meanings import MENTION_SIGNALS, MENTIONS, Meanings
from training.linking.model import Choices, choices, fit
from training.linking.sets import LABELLED, SETS, LinkSet

SETTINGS = LinkingSettings(listed=20)


class Assessed(NamedTuple):
    """A set with its signals worked out, so that it can be scored under any weights."""

    name: str
    texts: list[dict[Mention, list[Score]]]
    gold: list[str | None]
    choices: Choices


def assess_sets(workspace: Workspace, data: Path, cache: Path | None) -> list[Assessed]:
    assessed = []
    for name, (make, share, own_odds) in SETS.items():
        by_text, gold, counts = cached(cache, name, partial(lambda make: _gather(workspace, make(data)), make))
        texts = [linker.assess(mentions, counts, SETTINGS) for mentions in by_text]
        cases = zip((scores for text in texts for scores in text.values()), gold, strict=True)
        assessed.append(Assessed(name, texts, gold, choices(cases, MENTIONS, share, own_odds=own_odds)))
    return assessed


def _gather(workspace: Workspace, labelled: LinkSet) -> tuple[list[list[Mention]], list[str | None], Counts]:
    by_text = [
        linker.mentions_at(Passage(text.text, language_of(text.text), no_analysis, text.date), text.mentions or ())
        for text in labelled.texts
    ]
    with temporary_table(workspace, labelled.records) as (store, _):
        counts = linker.Linker(store, SETTINGS).gather([mention for mentions in by_text for mention in mentions])
    return by_text, labelled.gold, counts


def no_analysis(*_: str) -> Analysis:
    return Analysis()


def scored(assessed: Assessed, weights: Mapping[str, float], settings: LinkingSettings = SETTINGS) -> LinkScores:
    answers = [answer for text in assessed.texts for answer in linker.answers(text, settings, weights)]
    return score_links(answers, assessed.gold, settings.threshold)


def left_out(sets: Sequence[Assessed], one: Assessed, meanings: Meanings = MENTIONS) -> dict[str, float]:
    """A set that is derived from another is left out with it."""
    return fit([other.choices for other in sets if other.name.split()[0] != one.name.split()[0]], meanings)


def fit_mentions(sets: Sequence[Assessed]) -> dict[str, float]:
    """Also reports accuracy."""
    weights = fit([each.choices for each in sets], MENTIONS)
    for each in sets:
        if each.name in LABELLED or each.name == "web clients":
            report(f"{each.name}, left out", scored(each, left_out(sets, each)))
        if not each.choices.own_odds:
            report(f"{each.name}, in the fit", scored(each, weights))
    return weights


def report(label: str, scores: LinkScores) -> None:
    print(
        f"{label:<30} P {scores.precision:.3f}  R {scores.recall:.3f}  F1 {scores.f1:.3f}  "
        f"NIL {scores.nil_accuracy:.3f}  best F1 {scores.best_f1:.3f} at {scores.best_threshold:.2f}  "
        f"R at P .9 {scores.recall_at_wanted_precision:.3f}  calibration error {scores.calibration_error:.3f}  "
        f"candidates {scores.candidate_recall:.3f}"
    )


def ablation(sets: Sequence[Assessed]) -> None:
    """F1 with the scored set left out, refitted without each kind of signal."""
    variants = {"nothing": (MENTIONS, SETTINGS), "coreference": (MENTIONS, replace(SETTINGS, coreference=False))}
    for kind, dropped in list(MENTION_SIGNALS.items())[1:]:
        variants[kind] = ({name: meaning for name, meaning in MENTIONS.items() if name not in dropped}, SETTINGS)
    for kind, (meanings, settings) in variants.items():
        figures = (scored(each, left_out(sets, each, meanings), settings).f1 for each in sets if each.name in LABELLED)
        print(f"without {kind:<30}", *(f"{figure:.3f}" for figure in figures))
