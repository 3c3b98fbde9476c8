"""Indexing, rebuilding and deleting pages."""

from dataclasses import replace
from datetime import date

import pytest

from esperson import Filters, Page
from esperson.errors import ConflictError, InputError, NotFoundError
from tests import namesakes
from tests.namesakes import found_ids, grouped_ids, truth

HOLT = "Marian Holt"
PAGES = namesakes.pages(HOLT)


@pytest.fixture
def loaded(esperson, collection):
    assert esperson.index(PAGES, collection=collection).written == len(PAGES)
    return collection


def indices(engine, collection):
    return list(engine.request("GET", f"/{engine.settings.prefix}*{collection}*/_settings"))


@pytest.mark.once
def test_a_page_has_readable_features(esperson, collection):
    html = f"""<title>Reef</title><script>Secret Script</script><p>{PAGES[0].text} She lives in Australia.</p>
        <a href="../lab#top">Lab</a>"""
    esperson.index({"id": "p", "url": "https://westhaven.example/staff/holt", "html": html}, collection=collection)
    page = esperson.page("p", collection=collection)
    assert (page.title, page.language, page.links) == ("Reef", "en", ["westhaven.example/lab"])
    assert "Kofi Darlington" in page.persons
    assert "Westhaven University" in page.organisations
    assert "Australia" in page.locations
    assert esperson.search("Secret Script", collection=collection).total == 0


@pytest.mark.once
def test_a_japanese_page_in_an_english_collection_is_read_as_japanese(esperson, collection):
    japanese = namesakes.pages("田中太郎")[0]
    esperson.index([PAGES[0], japanese], collection=collection, language="en")
    page = esperson.page(japanese.id, collection=collection)
    assert page.language == "ja"
    assert "北嶺大学" in page.organisations


def test_indexing_again_updates_what_changed_and_skips_the_rest(esperson, loaded):
    moved = replace(PAGES[-1], text="Edith Holt has died.")
    report = esperson.index([*PAGES[:-1], moved], collection=loaded)
    assert (report.written, report.unchanged, report.problems) == (1, len(PAGES) - 1, [])
    assert grouped_ids(esperson.search(HOLT, collection=loaded)) == truth(HOLT)[:-1]
    assert found_ids(esperson.search("Edith Holt", collection=loaded)) == {moved.id}


@pytest.mark.once
def test_of_two_pages_with_one_id_the_first_is_kept_and_the_second_reported(esperson, collection):
    report = esperson.index([PAGES[0], PAGES[0], replace(PAGES[0], text="Other")], collection=collection)
    assert (report.written, report.unchanged, [each.where for each in report.problems]) == (1, 1, [PAGES[0].id])
    assert esperson.search(HOLT, collection=collection).total == 1


def test_odd_pages_are_indexed_and_grouped(esperson, collection):
    odd = [
        Page("empty body", html="<html><head><title>Marian Holt</title></head><body></body></html>"),
        Page("nothing", html="<html><body></body></html>"),
        Page("controls", text="Marian\x00Holt\x1b[2J rows\x85boats"),
        Page("one word", text=f"Marian Holt {'x' * 100_000}"),
        Page("punctuation", text=f"{'-' * 70_000} Marian Holt"),
        Page("long title", title=f"{'Very ' * 5000}Marian Holt"),
        Page("long url", f"https://a.example/{'x' * 40_000}", text=HOLT),
        Page("no breaks", text=f"Marian Holt {'あ' * 30_000}"),
        Page("snippet", snippet="... said Marian Holt, a judge ..."),
    ]
    assert esperson.index(odd, collection=collection).problems == []
    for method in ("default", "paper"):
        found = esperson.search(HOLT, collection=collection, method=method)
        assert found_ids(found) == {page.id for page in odd} - {"nothing"}


@pytest.mark.once
def test_a_page_value_is_checked_as_a_dictionary_is(esperson, collection):
    pages = [
        Page("", text="Marian Holt has no id."),
        Page("half a character", text="Marian Holt \ud83d"),
        Page("day", text=HOLT, date="4 March 2024", meta={"seen": date(2024, 3, 5)}),
        Page("bad date", text=HOLT, date="soon"),
        Page("bytes", html="<p>Marian Holt’s café</p>".encode("cp1252"), meta={1: object()}),
        Page("empty"),
        Page("x" * 600, text=HOLT),
    ]
    report = esperson.index(pages, collection=collection)
    assert (report.written, len(report.problems)) == (4, 3)
    assert found_ids(esperson.search(HOLT, collection=collection, filters=Filters(since="2024-03-04"))) == {"day"}


@pytest.mark.once
def test_a_mistyped_path_makes_no_collection(esperson, engine, collection, tmp_path):
    with pytest.raises(InputError, match="absent"):
        esperson.index(tmp_path / "absent", collection=collection)
    assert indices(engine, collection) == []


def test_someone_elses_index_is_left_alone(esperson, engine, settings, collection):
    theirs = f"{settings.prefix}-pages-{collection}"
    engine.request("PUT", f"/{theirs}/_doc/1", {"their": "data"}, refresh=True)
    for job in (
        lambda: esperson.index(PAGES, collection=collection),
        lambda: esperson.search(HOLT, collection=collection),
        lambda: esperson.delete_pages("1", collection=collection),
        lambda: esperson.rebuild_collection(collection),
    ):
        with pytest.raises(ConflictError, match=r"did not make.*ESPERSON_PREFIX"):
            job()
    with pytest.raises(NotFoundError):
        esperson.delete_collection(collection)
    assert collection not in [each.name for each in esperson.collections()]
    assert engine.count(theirs) == 1


@pytest.mark.parametrize(
    ("stale", "named"),
    [({"format": 0}, "format 0"), pytest.param({"model_en": "en_old-1"}, "en_old-1", marks=pytest.mark.once)],
)
def test_a_mismatch_is_named_and_a_rebuild_swaps_in_the_same_groups(esperson, workspace, engine, loaded, stale, named):
    before, old = esperson.search(HOLT, collection=loaded), workspace.indices.find("pages", loaded)
    workspace.indices.note(old, **stale)
    new_page = Page("new", text="Edith Holt sings.")
    with pytest.raises(ConflictError, match=f"{named}.*collections rebuild {loaded}"):
        esperson.index(new_page, collection=loaded)

    assert esperson.rebuild_collection(loaded).written == len(PAGES)
    (new,) = indices(engine, loaded)
    assert new != old.name
    assert esperson.search(HOLT, collection=loaded) == before
    report = esperson.index([*PAGES, new_page], collection=loaded)
    assert (report.written, report.unchanged) == (1, len(PAGES))


@pytest.mark.once
def test_a_newer_format_asks_for_an_upgrade(esperson, workspace, loaded):
    workspace.indices.note(workspace.indices.find("pages", loaded), format=999)
    with pytest.raises(ConflictError, match=r"format 999.*Upgrade"):
        esperson.search(HOLT, collection=loaded)


def test_searches_go_on_during_a_rebuild_and_a_write_is_not_lost(esperson, engine, loaded):
    def meanwhile(_):
        assert grouped_ids(esperson.search(HOLT, collection=loaded)) == truth(HOLT)
        esperson.index(Page("late", text="Edith Holt sings."), collection=loaded)

    with pytest.raises(ConflictError, match="changed during the rebuild"):
        esperson.rebuild_collection(loaded, progress=meanwhile)
    assert len(indices(engine, loaded)) == 1
    assert esperson.delete_pages("late", collection=loaded).deleted == 1


def test_deleting_leaves_nothing_of_a_page_or_a_collection(esperson, engine, loaded):
    def stored():
        engine.refresh(everything := ",".join(indices(engine, loaded)))
        return str(engine.search(everything, {"size": 100}))

    esperson.search(HOLT, collection=loaded, save=True)
    assert "Dunedin" in stored()
    assert esperson.delete_pages([PAGES[-1].id, "never there"], collection=loaded).deleted == 1
    assert "Dunedin" not in stored()
    assert grouped_ids(esperson.search(HOLT, collection=loaded)) == truth(HOLT)[:-1]

    neighbour = f"{loaded}-2"
    esperson.index(PAGES[0], collection=neighbour)
    esperson.delete_collection(loaded)
    assert indices(engine, loaded) == indices(engine, neighbour)
    assert [(each.name, each.pages) for each in esperson.collections() if loaded in each.name] == [(neighbour, 1)]
