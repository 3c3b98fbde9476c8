"""Floors on the labelled sets, where they are unpacked. The names are a quick subset, and were fitted on."""

import json
from pathlib import Path

import pytest

from esperson.api.evaluate.groups import evaluate_groups
from esperson.evaluation.groups import Scores, baselines, score
from esperson.grouping.settings import GroupingSettings
from esperson.sources.labelled.groups import read_labelled_names

DATA = Path(__file__).parents[2] / "data" / "groups"
pytestmark = [pytest.mark.once, pytest.mark.skipif(not DATA.is_dir(), reason="needs data/groups")]

PAGES = "Alexander_Markham", "Armando_Valencia", "Thomas_Baker"
AUTHORS = "Ajay_Gupta", "David_Brown", "Fan_Wang", "Kai_Zhang", "Michael_Smith"
SNIPPETS = (
    "Alvin_Cooper", "Frank_Keller", "James_Curran", "Jerry_Hobbs",
    "Karen_Peterson", "Mark_Johnson", "Patrick_Killen", "Stephen_Clark",
)  # fmt: skip


@pytest.mark.parametrize(
    ("system", "f", "others"),
    [
        ("all_in_one", 0.249, (0.18, 0.98, 0.29, 1.0)),
        ("one_in_one", 0.571, (1.0, 0.43, 1.0, 0.47)),
        ("combined", 0.240, (0.17, 0.99, 0.64, 1.0)),
    ],
)
def test_the_scorer_gives_the_official_baselines(system, f, others):
    scores = []
    for labelled in read_labelled_names(DATA / "weps1-snippets"):
        ids = [json.loads(line)["id"] for line in labelled.hits.read_bytes().splitlines()]
        scores.append(score(baselines(ids)[system], labelled.people))
    mean = Scores.mean(scores)
    assert mean.f == pytest.approx(f, abs=0.0005)
    assert (mean.precision, mean.recall, mean.purity, mean.inverse_purity) == pytest.approx(others, abs=0.005)


@pytest.mark.parametrize(
    ("folder", "names", "floors"),
    [
        ("weps1-pages", PAGES, {"default": 0.86, "paper": 0.73}),
        ("weps1-snippets", SNIPPETS, {"default": 0.80, "paper": 0.635}),
        ("authors", AUTHORS, {"default": 0.86}),
    ],
    ids=["pages", "snippets", "authors"],
)
def test_grouping_accuracy_floor(workspace, tmp_path, folder, names, floors):
    for name in names:
        (tmp_path / name).symlink_to(DATA / folder / name)
    result = evaluate_groups(workspace, tmp_path, {method: GroupingSettings.of(method) for method in floors})
    assert len(result.scores["default"]) == len(names)
    measured = {method: result.mean(method).f for method in floors}
    assert all(measured[method] >= floor for method, floor in floors.items()), measured
    assert result.mean("default").swallowed <= 0.1
