import json

import pytest

from tests.serving import DEMO, NAME, PAGES

PIANIST = f"Jazz pianist {NAME} has a new album on Halyard Records."
GLACIOLOGIST = f"{NAME}, a glaciologist at Northfell University, studies ice cores in Greenland."


@pytest.fixture
def rows(esperson, engine, settings, collection):
    esperson.index(PAGES, collection=collection)
    esperson.load_records(DEMO / "people.csv", collection=collection)
    esperson.search(NAME, collection=collection, save=True)
    texts = [{"id": "post", "text": PIANIST}, {"id": "page-01", "text": GLACIOLOGIST}]
    esperson.link(texts, collection=collection, save=True)

    def rows(kind, field):
        return [hit["_source"].get(field) for hit in engine.scan(f"{settings.prefix}-{kind}-{collection}", {})]

    assert {"0041", "0187"} <= set(rows("groups", "record")) & set(rows("links", "record"))
    return rows


def test_saving_again_replaces(cli, esperson, collection, rows):
    esperson.search("Otis Renner", collection=collection, save=True)
    others = rows("groups", "name").count("Otis Renner")
    cli("search", "whitlock, dana", "-c", collection, "--site", "bluecellar.example", "--save")
    assert sorted(rows("groups", "name")) == ["Otis Renner"] * others + ["whitlock, dana"]

    cli("link", "-", "-c", collection, "--save", stdin=json.dumps({"id": "post", "text": "nothing here"}))
    assert set(rows("links", "text_id")) == {"page-01"}


def test_deleting_a_page_takes_all_that_may_quote_it(esperson, collection, rows):
    esperson.delete_pages("page-01", collection=collection)
    assert "page-01" not in rows("groups", "page") and "page-02" in rows("groups", "page")
    assert "Northfell" not in str(rows("groups", "evidence") + rows("groups", "label"))
    assert set(rows("links", "text_id")) == {"post"}


@pytest.mark.parametrize("how", ["delete", "replace"])
def test_a_record_that_goes_takes_its_groups_and_links(esperson, collection, rows, how):
    if how == "delete":
        esperson.delete_records("0187", collection=collection)
    else:
        esperson.load_records([{"id": "0041", "name": NAME}], collection=collection, replace=True)
    for kind in ("groups", "links"):
        assert "0187" not in rows(kind, "record") and "0041" in rows(kind, "record")


def test_deleting_a_collection_leaves_no_index(esperson, engine, settings, collection, rows):
    esperson.delete_collection(collection)
    assert engine.request("GET", f"/{settings.prefix}*{collection}*") == {}
