"""Makes the default method's model.json and background.tsv, and reports its accuracy on what it was not fitted on.

python -m training.grouping [--write] [--no-report] [--cache FOLDER]
"""

import json
import random
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import typer
from scipy.special import expit

from esperson import Esperson, GroupingSettings, grouping
from esperson.evaluation.groups import Scores, score
from esperson.grouping.background import Background
from esperson.grouping.default.merging import pages_by_label
from esperson.grouping.default.model import Model, log_odds
from training.grouping import merges, probe
from training.grouping.pages import read_set
from training.grouping.sets import (
    AS_GIVEN,
    CORPUS_OF,
    FEW,
    IN_A_COLLECTION,
    POOLED,
    ResultSet,
    common_features,
    give_backgrounds,
    pooled_sets,
    result_sets,
    web_features,
)
from training.grouping.weights import PairExample, fit_weights, pair_examples

FOLDS = 3
BLANK = Model(Background({}), {}, 1.0, 1.0, merges.FIRST_GUESS, {})
_CONFIDENCE_BANDS = 0.5, 0.7, 0.9, 0.97
_HEADER = """\
# Features that are common on the web. A line gives a count, then features in folded form: each was seen in the hits
# for that many of the 63 names of WePS-1. Made by `python -m training.grouping --write`.
"""


def fit(sets: Sequence[ResultSet], examples: Sequence[PairExample], uses: Callable[[ResultSet], bool]) -> Model:
    model = fit_weights([each for each in examples if uses(each.source)], BLANK)
    own = list(filter(uses, sets))
    compared = [each.compared(model) for each in own]
    return merges.fit_confidence(own, compared, merges.fit_merging(own, compared, model))


def report(title: str, sets: Sequence[ResultSet], model_of: Callable[[ResultSet], Model]) -> None:
    scores: dict[str, dict[str, list[Scores]]] = {}
    chances, right = [], []
    for each in (each for each in sets if each.variant in (AS_GIVEN, IN_A_COLLECTION, FEW, POOLED, "without vectors")):
        pages = each.compared(model := model_of(each))
        labels = merges.labels_of(each, pages, model, GroupingSettings().threshold)
        people = [own for person in each.people if (own := [id_ for id_ in person if id_ in each.pages])]
        found = score([[each.ids[page] for page in own] for own in pages_by_label(labels)], people)
        scores.setdefault(each.variant, {}).setdefault(each.source, []).append(found)
        if each.variant == AS_GIVEN and (rows := merges.member_rows(each, pages, model)):
            chances.append(expit(log_odds(model.confidence, rows.conditions, rows.signals))[rows.weight > 0])
            right.append(rows.same[rows.weight > 0])
    print(f"\n{title}: B-Cubed F, and the share swallowed\n{'':18}" + "".join(f"{each:>16}" for each in CORPUS_OF))
    for variant, by_source in scores.items():
        means = (Scores.mean(by_source[source]) if source in by_source else None for source in CORPUS_OF)
        print(f"{variant:18}" + "".join(f"{each.f:11.3f}{each.swallowed:5.0%}" if each else " " * 16 for each in means))
    bands, same = np.digitize(np.concatenate(chances), _CONFIDENCE_BANDS), np.concatenate(right)
    cells = (
        f"from {low}: {same[bands == at].mean():.0%} of {(bands == at).sum():,}"
        for at, low in enumerate((0, *_CONFIDENCE_BANDS))
    )
    print("Hits that are right, by confidence", "; ".join(cells), flush=True)


def folds_of(sets: Sequence[ResultSet]) -> dict[str, int]:
    """Each set's names are dealt out evenly."""
    fold: dict[str, int] = {}
    for source in CORPUS_OF:
        names = sorted({each.name for each in sets if each.source == source})
        random.Random(0).shuffle(names)
        fold = {name: number % FOLDS for number, name in enumerate(names)} | fold
    return fold


def save(model: Model, spread: dict[str, int]) -> None:
    folder = Path(grouping.__file__).with_name("data")
    numbers = {each.name: getattr(model, each.name) for each in fields(model) if each.name != "background"}
    (folder / "model.json").write_text(json.dumps(numbers, indent=2) + "\n")
    lines = []
    for count in sorted(set(spread.values()), reverse=True):
        own = sorted(feature for feature in spread if spread[feature] == count)
        lines += ["\t".join([str(count), *own[first : first + 12]]) + "\n" for first in range(0, len(own), 12)]
    (folder / "background.tsv").write_text(_HEADER + "".join(lines), "utf-8")


def main(
    data: Path = Path("data"),
    cache: Path | None = None,
    write: bool = False,
    report_: bool = typer.Option(True, "--report/--no-report"),
) -> None:
    """`--cache` keeps the pages' features between runs. Empty that folder when the way they are made changes."""
    with Esperson() as esperson:
        workspace = esperson.workspace
        sets = [
            each for name in CORPUS_OF for each in result_sets(name, read_set(workspace, data / "groups" / name, cache))
        ]
    fold = folds_of(sets)
    sets += list(pooled_sets(sets, fold))
    by_name = web_features(sets)
    give_backgrounds(sets, by_name)
    examples = pair_examples(sets, BLANK)
    if write:
        save(fit(sets, examples, lambda _: True), common_features(by_name))
        probe.save(workspace.models)
    if not report_:
        return
    by_fold = [fit(sets, examples, lambda each, held=held: fold[each.name] != held) for held in range(FOLDS)]
    report("Names left out", sets, lambda each: by_fold[fold[each.name]])
    by_corpus = {
        held: fit(sets, examples, lambda each, held=held: CORPUS_OF[each.source] != held)
        for held in ("news", "authors", "kyoto")
    }
    # The background is counted from the web sets, so it goes with them.
    bare = [replace(each, background=Background({})) for each in sets]
    by_corpus["web"] = fit(bare, pair_examples(bare, BLANK), lambda each: CORPUS_OF[each.source] != "web")
    unseen = [without if CORPUS_OF[each.source] == "web" else each for each, without in zip(sets, bare, strict=True)]
    report("Corpus left out", unseen, lambda each: by_corpus[CORPUS_OF[each.source]])


if __name__ == "__main__":
    typer.run(main)
