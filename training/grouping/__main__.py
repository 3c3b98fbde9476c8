"""Makes the default method's model.json and background.tsv, and reports cross-validated accuracy.

python -m training.grouping [--write] [--ablate]
"""

import json
import random
from collections.abc import Collection
from dataclasses import fields, replace
from pathlib import Path
from statistics import fmean

import typer

from esperson import Esperson, GroupingSettings, grouping
from esperson.evaluation.groups import score
from esperson.features.pages.packed import key_of
from esperson.grouping.background import Background
from esperson.grouping.default.model import Model
from esperson.grouping.pipeline import find_clusters
from training.grouping.fit import Example, fit
from training.grouping.sets import LEAST_SPREAD, ResultSet, common_features, features_by_name, result_sets

FOLDS = 5
ABLATIONS = {
    "single words": {"word"},
    "entities and keywords": {"keyword", "person", "organisation", "location", "title"},
    "URLs, links and contacts": {
        "contact",
        "link",
        "address",
        "site",
        "folder",
        "path_word",
        "same site",
        "direct link",
    },
    "distance from the name": {"distance"},
    "the background": {"spread"},
    "middle initials": {"same middle initial", "other middle initial", "one middle initial"},
    "years": {"a lifetime apart", "one long ago", "both long ago"},
}
_HEADER = """\
# Features that are common on the web. A line gives a count, then features in folded form: each was seen in the hits
# for that many of the 63 names of WePS-1. Made by `python -m training.grouping --write`.
"""


def examples_of(sets: list[ResultSet], by_name: dict[str, set[str]], without: Collection[str] = ()) -> list[Example]:
    """Each name meets a background that was counted without it, as a user's name will."""
    spread = common_features(by_name)
    backgrounds = {}
    for name in {each.name for each in sets}:
        others = {key_of(feature): count - (feature in by_name.get(name, ())) for feature, count in spread.items()}
        backgrounds[name] = Background({key: count for key, count in others.items() if count >= LEAST_SPREAD})
    return [Example(each, backgrounds[each.name], without) for each in sets]


def held_out_models(examples: list[Example], near: dict[str, Model] | None = None) -> dict[str, Model]:
    """For each name, a model that was fitted without it."""
    names = sorted({each.source.name for each in examples})
    random.Random(0).shuffle(names)
    models = {}
    for fold in range(FOLDS):
        held = names[fold::FOLDS]
        others = [each for each in examples if each.source.name not in held]
        models |= dict.fromkeys(held, fit(others, near and near[held[0]]))
    return models


def report(title: str, examples: list[Example], models: dict[str, Model], settings: GroupingSettings) -> None:
    scores: dict[str, list[float]] = {}
    for each in examples:
        source = each.source
        model = replace(models[source.name], background=each.background)
        clusters = find_clusters(each.hits, each.words, settings, model, source.holders)
        f = score([[source.ids[page] for page in one.pages] for one in clusters], source.people).f
        scores.setdefault(source.corpus, []).append(f)
        if source.corpus == "pages" and len(source.ids) > 4:
            scores.setdefault("pages over 4 hits", []).append(f)
    print(f"{title:34}", "  ".join(f"{corpus} {fmean(own):.3f}" for corpus, own in sorted(scores.items())), flush=True)


def save(model: Model, spread: dict[str, int]) -> None:
    folder = Path(grouping.__file__).parent
    numbers = {each.name: getattr(model, each.name) for each in fields(model) if each.name != "background"}
    (folder / "default/model.json").write_text(json.dumps(numbers, indent=2) + "\n")
    lines = []
    for count in sorted(set(spread.values()), reverse=True):
        own = sorted(feature for feature in spread if spread[feature] == count)
        lines += ["\t".join([str(count), *own[first : first + 12]]) + "\n" for first in range(0, len(own), 12)]
    (folder / "background.tsv").write_text(_HEADER + "".join(lines), "utf-8")


def main(data: Path = Path("data"), write: bool = False, ablate: bool = False) -> None:
    default = GroupingSettings()
    with Esperson() as esperson, esperson.workspace.indices.draft("pages", "fit") as index:
        sets = list(result_sets(esperson.workspace, index, data))
        by_name = features_by_name(sets)
        examples = examples_of(sets, by_name)
        if write:
            save(fit(examples), common_features(by_name))
        models = held_out_models(examples)
        report("default", examples, models, default)
        report("without stage two", examples, models, replace(default, expansion=None))
        for title, without in ABLATIONS.items() if ablate else ():
            fewer = examples_of(sets, by_name, without)
            report(f"without {title}", fewer, held_out_models(fewer, models), default)


if __name__ == "__main__":
    typer.run(main)
