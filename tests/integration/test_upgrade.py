"""What the last release stored opens whole after one `collections rebuild`."""

import json
import os
import subprocess
import sys

import pytest

from esperson import Filters
from esperson.errors import ConflictError
from tests.released import unpack_release

NAME, JAPANESE_NAME = "Dana Whitlock", "田中太郎"
POST = f"{NAME}, a glaciologist at Northfell University, studies ice cores in Greenland."
RECORD = {"id": "j1", "name": "田中 太郎", "reading": "たなか たろう", "phone": "03-5555-0142", "city": "札幌"}

WRITE = f"""
import pathlib, sys
import esperson
from esperson.cli.main import app

demo, folder, source = pathlib.Path(esperson.__file__).with_name("demo"), pathlib.Path(sys.argv[1]), sys.argv[2]
assert demo.is_relative_to(pathlib.Path.cwd())
with esperson.Esperson() as old:
    old.index([demo / "pages.jsonl", folder], collection="old")
    old.load_records([demo / "people.csv", {RECORD!r}], collection="old")
    old.search({NAME!r}, collection="old", save=True)
    old.link({{"id": "post", "text": {POST!r}}}, collection="old", save=True)
    old.index_from(source, collection="old-source")
app(["link", str(folder / "note.txt"), "-c", "old", "--save"])
"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return unpack_release(tmp_path_factory.mktemp("released"))


def stored(engine, kind, fields):
    hits = engine.scan(f"{engine.settings.prefix}-{kind}-old", {})
    return {hit["_id"]: {name: hit["_source"].get(name) for name in fields or hit["_source"]} for hit in hits}


@pytest.mark.once
def test_all_that_the_release_stored_opens_whole(esperson, engine, cli, environment, released, tmp_path):
    (tmp_path / "note.txt").write_text(POST)
    (tmp_path / "ja.html").write_text(f"<title>紹介</title><p>{JAPANESE_NAME}は北嶺大学の教授です。</p>", "utf-8")
    source = f"{engine.settings.prefix}_old_articles"
    engine.request("PUT", f"/{source}/_doc/1", {"title": "Ice &amp; snow", "text": POST}, refresh=True)
    variables = {**environment, "PYTHONPATH": str(released), "ESPERSON_WORKERS": "0"}
    command = [sys.executable, "-c", WRITE, os.fspath(tmp_path), source]
    subprocess.run(command, cwd=released, env=variables, check=True, stdout=subprocess.DEVNULL)
    kept = {
        "pages": ("id", "url", "title", "snippet", "text", "links", "emails", "date", "meta", "language"),
        "records": ("name", "aliases", "readings", "description", "parent", "given_keys", "columns"),
        "groups": ("name", "group", "label", "evidence", "record", "confidence", "page", "rank", "url", "saved_at"),
        "links": (),
    }
    before = {kind: stored(engine, kind, fields) for kind, fields in kept.items()}
    assert all(before.values())
    with pytest.raises(ConflictError, match="collections rebuild old"):
        esperson.search(NAME, collection="old")

    report = json.loads(cli("collections", "rebuild", "old", "--json", ESPERSON_WORKERS="0").stdout)

    assert (report["written"], report["problems"]) == (len(before["pages"]) + len(before["records"]), [])
    assert {kind: stored(engine, kind, fields) for kind, fields in kept.items()} == before
    found = esperson.search(NAME, collection="old", save=True)
    assert found.total == len({row["page"] for row in before["groups"].values()})
    assert {group.record.id for group in found.groups if group.record} >= {"0041", "0187"}
    assert len(stored(engine, "groups", ["page"])) == sum(len(group.hits) for group in found.groups)
    assert esperson.search(NAME, collection="old", filters=Filters(site="bluecellar.example")).total
    assert esperson.search(JAPANESE_NAME, collection="old").total == 1
    assert esperson.record("j1", collection="old").keys == {"phone": (RECORD["phone"],)}
    assert "match" in {each.status for each in esperson.screen(collection="old")}
    esperson.link({"id": "post", "text": POST}, collection="old", save=True)
    assert {row["text_id"] for row in stored(engine, "links", ["text_id"]).values()} == {"post", "note.txt"}

    again = esperson.index([released / "esperson/demo/pages.jsonl", tmp_path], collection="old")
    assert (again.written, again.unchanged) == (0, len(before["pages"]))
    (tmp_path / "note.txt").unlink()
    assert esperson.index(tmp_path, collection="old", prune=True).deleted == 1
    assert {row["text_id"] for row in stored(engine, "links", ["text_id"]).values()} == {"post"}

    esperson.rebuild_collection("old-source")
    assert "Northfell" in esperson.search(NAME, collection="old-source").groups[0].hits[0].snippet
    assert esperson.index_from(source, collection="old-source").unchanged == 1
