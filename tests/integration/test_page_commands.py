"""The commands for pages, as they are typed."""

import csv
import json
from dataclasses import asdict

import pytest

from tests import namesakes
from tests.namesakes import truth
from tests.serving import ids_by_group, ids_in

pytestmark = pytest.mark.once

HOLT = "Marian Holt"
LINES = "".join(f"{json.dumps(asdict(page))}\n" for page in namesakes.pages(HOLT))
TRICKY = {
    "id": "tricky\x1b[31m",
    "url": "https://a.example/\x1b]0;title\x07",
    "title": "=1+1 \x1b[2J[bold]Sale",
    "snippet": "@Marian Holt \x9b31m flies \u202ekites",
    "date": "2024-03-31T18:00",
    "desk": "ads",
}


@pytest.fixture(scope="module")
def shop(esperson):
    esperson.index([*namesakes.pages(HOLT), TRICKY], collection="commands")
    striker = {"id": "007", "name": HOLT, "description": "Striker for Redmoor Rovers, winner of the Pennine Cup."}
    esperson.load_records(striker, collection="commands")
    return "-c", "commands"


def imported(done):
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines() if line.startswith("import time")}


def test_a_bad_file_is_reported_and_the_rest_are_indexed(cli, esperson, collection, tmp_path):
    (tmp_path / "good.html").write_text("<p>Marian Holt rows.</p>")
    (tmp_path / "good.txt").write_text("Marian Holt sings.")
    (tmp_path / "report.html").write_bytes(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj\n(Marian Holt)")
    done = cli("index", tmp_path, "-c", collection, status=1)
    assert done.stdout == "Pages: 2 written, 1 failed.\n"
    assert "report.html" in done.stderr
    assert "PDF is damaged" in done.stderr
    assert esperson.search(HOLT, collection=collection).total == 2

    assert "1 deleted" in cli("pages", "delete", (tmp_path / "good.txt").resolve(), "-c", collection).stdout
    assert {"name": collection, "pages": 1}.items() <= next(
        each for each in json.loads(cli("collections", "--json").stdout) if each["name"] == collection
    ).items()
    cli("collections", "delete", collection)
    assert "has no pages" in cli("search", HOLT, "-c", collection, status=1).stderr


def test_a_search_is_shown_and_saved_with_page_text_inert_and_no_model_loaded(cli, shop, tmp_path):
    done = cli("search", HOLT, *shop, "--csv", tmp_path / "hits.csv", PYTHONPROFILEIMPORTTIME="1")
    assert done.stdout.startswith("Marian Holt: 10 hits matched, 10 grouped, 5 groups\n")
    for shown in ("Record    Marian Holt (007)", "Record    none", "Evidence  Westhaven University", "[bold]Sale"):
        assert shown in done.stdout
    assert not set(done.stdout) & set("\x1b\x07\x9b\u202e")
    assert "numpy" in imported(done)
    assert not imported(done) & {"spacy", "wordfreq", "fastapi"}

    with (tmp_path / "hits.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["id"]: row for row in csv.DictReader(file)}
    assert [id_ for id_ in sorted(rows) if rows[id_]["record_id"] == "007"] == truth(HOLT)[1]
    assert rows["tricky [31m"]["title"].startswith("'=1+1")
    assert rows["tricky [31m"]["snippet"].startswith("'@Marian")


def test_options_narrow_a_search(cli, shop):
    filters = "-q", "kites", "--site", "a.example", "--since", "2024", "--until", "2024-03", "--meta", "desk=ads"
    done = cli("search", HOLT, *shop, *filters, "--method", "paper", "--json")
    assert ids_in(json.loads(done.stdout)["groups"]) == {TRICKY["id"]}
    assert not set(done.stdout) & set("\x1b\x07\x9b")


def test_a_search_by_record(cli, shop):
    assert ids_by_group(json.loads(cli("search", "--record", "007", *shop, "--json").stdout)["groups"]) == [
        truth(HOLT)[1]
    ]
    assert "either a name" in cli("search", HOLT, "--record", "007", *shop, status=2).stderr


def test_help_loads_nothing_heavy(cli):
    modules = imported(cli("--help", PYTHONPROFILEIMPORTTIME="1"))
    assert "typer" in modules
    assert not modules & {"numpy", "urllib3", "spacy"}


def test_group_reads_a_pipe_reports_a_bad_line_and_leaves_nothing(cli, engine, settings):
    done = cli("group", "-", "--name", HOLT, "--json", stdin=f"{LINES}not json\n", status=1)
    found = json.loads(done.stdout)
    assert ids_by_group(found["groups"]) == truth(HOLT)
    assert len(found["problems"]) == 1
    assert engine.request("GET", f"/{settings.prefix}.pages.hits.*") == {}


def test_evaluation_scores_a_labelled_name_beside_the_baselines(cli, tmp_path):
    # The labels disagree with the pages on the last person, so a perfect score would mean that they were used.
    *people, baker, retired = truth(HOLT)
    (tmp_path / "hits.jsonl").write_text(LINES)
    (tmp_path / "gold.json").write_text(json.dumps({"name": HOLT, "people": [*people, baker + retired]}))
    scores = json.loads(cli("eval", "groups", tmp_path, "--variants", "--json").stdout)
    assert (scores["precision"], scores["recall"]) == pytest.approx((1, (6 + 2 / 3 + 2 / 3 + 1 / 3) / 9))
    assert scores["names"][HOLT]["f"] == scores["f"] == scores["variants"]["QE2"]["f"]
    assert scores["baselines"]["all_in_one"]["precision"] == pytest.approx(1 / 3)
    assert scores["variants"]["URL"] == scores["baselines"]["one_in_one"]
