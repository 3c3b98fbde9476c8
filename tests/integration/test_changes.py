"""Loads into a collection that holds something already: what is counted, kept, replaced and pruned."""

import json
import os

import pytest

from esperson import Esperson, File, Page, Record
from esperson.errors import NotFoundError

NAME = "Ines Falk"
BAKER = f"{NAME} runs a bakery in Tromsø, where she has sold rye loaves and cardamom buns for twenty years."
PILOT = f"Captain {NAME} landed the cargo plane at Gander after an engine failed over the Atlantic."
CLIENTS = [
    Record("baker", NAME, description="She runs a bakery in Tromsø, with rye loaves and cardamom buns."),
    Record("other", "Tor Lind"),
]


def counts(report):
    return report.written, report.added, report.updated, report.unchanged, len(report.problems)


def rows(engine, kind, collection, field):
    hits = engine.scan(f"{engine.settings.prefix}-{kind}-{collection}", {})
    return sorted(hit["_source"].get(field) or "" for hit in hits)


def hits_file(path, *hits):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{json.dumps({'id': at, **hit})}\n" for at, hit in enumerate(hits)))
    return path


def text_of(engine, collection, id_):
    return engine.get(f"{engine.settings.prefix}-pages-{collection}", [id_])[id_]["text"]


@pytest.mark.once
@pytest.mark.parametrize("urls", [({"url": "https://a.example/1"}, {"url": "https://b.example/7"}), ({}, {})])
def test_a_page_is_kept_from_another_with_its_id(esperson, engine, collection, tmp_path, urls):
    first = hits_file(tmp_path / "first.jsonl", {"text": BAKER, **urls[0]})
    second = hits_file(tmp_path / "second.jsonl", {"text": PILOT, **urls[1]}, {"text": "New."})
    assert counts(esperson.index(first, collection=collection)) == (1, 1, 0, 0, 0)
    report = esperson.index(second, collection=collection)
    assert counts(report) == (1, 1, 0, 0, 1) and "--overwrite" in report.problems[0].cause
    assert text_of(engine, collection, "0") == BAKER
    assert counts(esperson.index(second, collection=collection, overwrite=True)) == (1, 0, 1, 1, 0)
    assert text_of(engine, collection, "0") == PILOT


@pytest.mark.once
def test_an_upload_is_kept_from_another_with_its_name(esperson, collection):
    texts = BAKER, BAKER, f"{BAKER} Revised.", PILOT
    reports = [esperson.index(File("scan.txt", text.encode()), collection=collection) for text in texts]
    assert list(map(counts, reports)) == [(1, 1, 0, 0, 0), (0, 0, 0, 1, 0), (1, 0, 1, 0, 0), (0, 0, 0, 0, 1)]


def test_a_page_that_moves_or_is_rewritten_is_updated_and_keeps_its_age(esperson, engine, collection):
    esperson.index(Page("p", "https://a.example/1", text=BAKER), collection=collection)
    first = rows(engine, "pages", collection, "indexed_at")
    for url, text in (("https://b.example/2", f"{BAKER} Updated."), ("http://www.b.example/2/", PILOT)):
        assert counts(esperson.index(Page("p", url, text=text), collection=collection)) == (1, 0, 1, 0, 0)
    esperson.rebuild_collection(collection)
    assert rows(engine, "pages", collection, "indexed_at") == first != [""]


def test_records_are_counted_apart(esperson, collection):
    moved, new = Record("other", "Tor Lind", columns={"city": "Bergen"}), Record("new", "Kai Berg")
    assert counts(esperson.load_records(CLIENTS, collection=collection)) == (2, 2, 0, 0, 0)
    assert counts(esperson.load_records([CLIENTS[0], moved, new], collection=collection)) == (2, 1, 1, 1, 0)
    report = esperson.load_records(CLIENTS, collection=collection, replace=True)
    assert (counts(report), report.deleted) == ((2, 0, 1, 1, 0), 1)


@pytest.mark.once
def test_two_tables_that_number_their_rows_alike_lose_none(esperson, cli, collection, tmp_path):
    (tmp_path / "a.csv").write_text("id,name,country,email\n1,Ines Falk,NO,i@a.example\n2,Tor Lind,NO,t@a.example\n")
    (tmp_path / "b.csv").write_text("id,name,country,email\n1,Kai Berg,SE,k@b.example\n2,Mr Dahl,NO,t@a.example\n")
    esperson.load_records(tmp_path / "a.csv", collection=collection)
    assert counts(esperson.load_records(tmp_path / "b.csv", collection=collection)) == (1, 0, 1, 0, 1)
    assert esperson.record("1", collection=collection).name == NAME
    done = cli("records", "load", tmp_path / "b.csv", "-c", collection, "--overwrite")
    assert "1 written (0 added, 1 updated), 1 unchanged" in done.stdout


@pytest.mark.once
def test_input_with_nothing_of_use_makes_no_collection(esperson, collection):
    assert len(esperson.load_records([{"id": "1"}, Record("2", "\ud800")], collection=collection).problems) == 2
    assert len(esperson.index([{"id": "1"}], collection=collection).problems) == 1
    assert collection not in [each.name for each in esperson.collections()]


def test_pages_whose_files_are_gone_are_reported_and_pruned(esperson, engine, collection, tmp_path):
    folder, sibling = tmp_path / "case", tmp_path / "case2"
    listed, moving = (
        hits_file(folder / "hits.jsonl", {"text": BAKER}),
        hits_file(folder / "m.jsonl", {"id": "m", "text": "M."}),
    )
    sibling.mkdir()
    files = [folder / "stays.txt", folder / "goes.txt", sibling / "goes.txt"]
    for file in files:
        file.write_text(PILOT)
    esperson.index([folder, sibling], collection=collection)
    for file in (listed, *files[1:]):
        file.unlink()
    moving.rename(folder / "moved.jsonl")

    report = esperson.index(folder, collection=collection)
    assert (report.gone, report.deleted, report.problems) == ([str(files[1]), "0"], 0, [])
    assert esperson.index(folder, collection=collection, prune=True).deleted == 2
    assert rows(engine, "pages", collection, "id") == sorted([str(files[0]), str(files[2]), "m"])


@pytest.mark.once
def test_links_of_files_with_one_name_are_saved_and_deleted_apart(esperson, engine, cli, collection, tmp_path):
    def saved():
        return sorted({os.path.relpath(file, tmp_path) for file in rows(engine, "links", collection, "file")})

    esperson.load_records(CLIENTS, collection=collection)
    for folder, text in (("a", BAKER), ("b", PILOT)):
        hits_file(tmp_path / folder / "rows.jsonl", {"text": f"{text} Again."})
        (tmp_path / folder / "note.txt").write_text(text)
        esperson.link(tmp_path / folder, collection=collection, save=True)
    assert saved() == ["a/note.txt", "a/rows.jsonl", "b/note.txt", "b/rows.jsonl"]
    esperson.index(tmp_path / "a", collection=collection)

    done = cli("pages", "delete", "a/note.txt", "./b", "c.txt", "-c", collection, cwd=tmp_path, status=1)
    assert "1 deleted, 1 failed" in done.stdout and done.stderr.startswith("c.txt: ")
    assert (saved(), rows(engine, "pages", collection, "id")) == (["a/rows.jsonl"], ["0"])


def test_texts_without_ids_are_saved_apart_and_once(esperson, engine, collection):
    esperson.load_records(CLIENTS, collection=collection)
    for text in (BAKER, PILOT, BAKER):
        assert esperson.link(text, collection=collection, save=True)[0].id == "1"
    assert rows(engine, "links", collection, "mention").count(NAME) == 2


def test_saved_rows_quote_nothing_that_was_replaced(esperson, engine, collection):
    def save():
        esperson.search(NAME, collection=collection, save=True)
        esperson.link({"id": "p", "text": BAKER}, collection=collection, save=True)
        assert rows(engine, "groups", collection, "page") == ["p", "q"]

    esperson.index([Page("p", title="Secret", text=BAKER), Page("q", text=PILOT)], collection=collection)
    esperson.load_records(CLIENTS, collection=collection)
    save()
    esperson.index(Page("p", title="Secret", text=BAKER, meta={"seen": 2}), collection=collection)
    assert rows(engine, "groups", collection, "page") == ["p", "q"]

    assert NAME in rows(engine, "links", collection, "record_name")
    esperson.load_records(Record("baker", "Withheld"), collection=collection)
    assert NAME not in [name for kind in ("groups", "links") for name in rows(engine, kind, collection, "record_name")]

    save()
    esperson.index(Page("p", text="Removed on request."), collection=collection)
    assert (rows(engine, "groups", collection, "page"), rows(engine, "links", collection, "mention")) == (["q"], [])


def test_a_search_sees_at_once_what_another_process_changed(esperson, settings, collection):
    def search():
        found = esperson.search(NAME, collection=collection)
        return {hit.id: (group.record and group.record.id, hit.decided) for group in found.groups for hit in group.hits}

    with Esperson(settings) as other:
        other.index(Page("p", text=BAKER), collection=collection)
        assert search() == search() == {"p": (None, None)}
        other.load_records(CLIENTS, collection=collection)
        assert search() == {"p": ("baker", None)}
        other.reject("baker", ["p"], collection=collection)
        assert search() == {"p": (None, "rejected")}
        other.rebuild_collection(collection)
        assert search() == {"p": (None, "rejected")}
        other.delete_collection(collection)
        other.index(Page("q", text=BAKER), collection=collection)
        assert search() == {"q": (None, None)}
        other.delete_collection(collection)
        with pytest.raises(NotFoundError, match="has no pages"):
            search()
