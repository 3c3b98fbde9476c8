"""The commands for records and links, and the floor under their accuracy."""

import csv
import json
from pathlib import Path

import pytest

from esperson.api.evaluate.links import evaluate_links
from esperson.linking.settings import LinkingSettings

DATA = Path(__file__).parents[2] / "data" / "links"
TABLE = "Ref,Who,Job,Badge\n007,John Smith,cardiologist,B-1001\n008,John Smith,guitarist,B-1002\n009,=Ann Lee,,\n"


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def text(content, gold=None, end=10):
    return {"id": content, "text": content, "mentions": [{"start": 0, "end": end, "gold": gold}]}


def test_load_link_export_and_delete(cli, collection, tmp_path):
    (tmp_path / "people.csv").write_text(TABLE)
    roles = ["--column", "id=Ref", "--column", "name=Who", "--key", "Badge"]
    assert "3 written" in cli("records", "load", tmp_path / "people.csv", "-c", collection, *roles).stdout
    texts = lines(text("John Smith, badge B-1002"), {"id": "empty"}, text("=Ann Lee\x1b[2J", end=8))
    done = cli("link", "-", "-c", collection, "--json", "--csv", tmp_path / "links.csv", stdin=texts, status=1)
    assert [json.loads(line)["mentions"][0]["record"] for line in done.stdout.splitlines()] == ["008", None]
    assert ":2:" in done.stderr
    with (tmp_path / "links.csv").open(encoding="utf-8-sig") as file:
        assert [(row["mention"], row["cue"]) for row in csv.DictReader(file)] == [
            ("John Smith", "key"),
            ("'=Ann Lee", ""),
        ]
    assert '"possible","too little evidence"' in (tmp_path / "links.csv").read_text()
    assert "1 deleted" in cli("records", "delete", "008", "-c", collection).stdout
    shown = cli("link", "-", "-c", collection, stdin=lines(text("John Smith, cardiologist\x1b[2J"))).stdout
    assert "John Smith [007]" in shown
    assert "agrees: Job cardiologist" in shown
    assert "008" not in shown
    assert "\x1b" not in shown
    assert "Job: cardiologist" in cli("records", "show", "007", "-c", collection).stdout


def test_evaluation_scores_draws_and_leaves_no_index(cli, engine, settings, tmp_path):
    (tmp_path / "records.csv").write_text("id,name,job\n1,John Smith,cardiologist\n2,John Smith,guitarist\n")
    labelled = text("John Smith, cardiologist", "1"), text("John Smith, guitarist", "1"), text("John Smith ran")
    (tmp_path / "documents.jsonl").write_text(lines(*labelled))
    scores = json.loads(cli("eval", "links", tmp_path, "--json", "--plot", tmp_path / "curves.png").stdout)
    assert [scores[key] for key in ("precision", "recall", "f1", "nil_accuracy", "candidate_recall")] == [
        0.5,
        0.5,
        0.5,
        1,
        1,
    ]
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")
    assert not engine.request("GET", f"/{settings.prefix}.records.evaluation.*/_settings")


@pytest.mark.once
@pytest.mark.skipif(not DATA.is_dir(), reason="the labelled sets are not unpacked in data/")
@pytest.mark.parametrize(
    ("name", "f1", "candidate_recall"), [("news", 0.72, 0.94), ("wiki-nil", 0.67, 0.88), ("kyoto", 0.80, 0.99)]
)
def test_accuracy_floor(workspace, name, f1, candidate_recall):
    scores = evaluate_links(workspace, DATA / name, LinkingSettings()).scores
    assert scores.f1 >= f1
    assert scores.candidate_recall >= candidate_recall
    assert scores.calibration_error < 0.1
