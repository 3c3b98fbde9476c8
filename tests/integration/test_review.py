from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from esperson.errors import ConflictError, InputError, NotFoundError
from esperson.store.decisions import DecisionStore
from tests.clients import (
    CELLO,
    JUDGE,
    LATER,
    NAME,
    NAME_ONLY,
    PAGES,
    RECORDS,
    VET,
    fill,
    group_of,
    ids,
    matching,
    screened,
)


@pytest.fixture
def clients(esperson, collection):
    return fill(esperson, collection)


def marks(found):
    return {hit.id: hit.decided for group in found.groups for hit in group.hits if hit.decided}


@pytest.mark.parametrize("method", ["default", "paper"])
def test_every_search_obeys_merges_and_splits_under_any_spelling(esperson, clients, method):
    esperson.merge(NAME, ["cello-1", "judge-1"], collection=clients)
    assert set(esperson.split("OAKES, Mirela", ["vet-3"], collection=clients).others) == VET - {"vet-3"}
    options = {"collection": clients, "method": method}
    hits = [page["id"] for page in PAGES if NAME in page["text"]]
    for found in (esperson.search("Dr. mirela oakes", **options), esperson.rerank(hits, NAME, **options)):
        assert "judge-1" in ids(group_of(found, "cello-1"))
        assert ids(group_of(found, "vet-3")) == {"vet-3"} and group_of(found, "vet-3").record is None
        assert group_of(found, "vet-1").record.id == "vet"
        assert marks(found) == {"cello-1": "merged", "judge-1": "merged", "vet-3": "split"}
    assert {"vet-3"} in map(ids, esperson.search_body(NAME, {}, **options)["groups"])
    assert matching(esperson, clients, "vet") == VET - {"vet-3"}


def test_a_wrong_page_leaves_a_match_alone_and_undo_brings_it_back(esperson, clients):
    decision = esperson.reject("vet", "vet-2", collection=clients, note="Her cousin", by="ann")
    assert (decision.by, decision.note, decision.name) == ("ann", "Her cousin", NAME)
    result = screened(esperson, clients, "vet")
    assert set(result.pages("match")) == VET - {"vet-2"} and not result.pages("possible")
    assert result.decisions == (decision,)
    found = esperson.search(NAME, collection=clients)
    assert group_of(found, "vet-2").record is None and marks(found) == {"vet-2": "rejected"}
    assert esperson.undo(decision.id, collection=clients) == [decision]
    assert matching(esperson, clients, "vet") == VET


def test_decisions_teach_where_new_pages_go(esperson, collection):
    fill(esperson, collection, [RECORDS[0]])
    esperson.reject("vet", VET, collection=collection)
    esperson.confirm("vet", ["cello-1"], collection=collection)
    esperson.index(LATER, collection=collection)
    result = screened(esperson, collection, "vet")
    assert set(result.pages("match")) == CELLO | {"cello-0"} and not result.pages("possible")
    found = esperson.search(NAME, collection=collection)
    assert [ids(group) for group in found.groups if group.record] == [CELLO | {"cello-0"}]


def test_a_page_may_be_confirmed_for_two_records_or_without_the_name(esperson, collection):
    fill(esperson, collection, [*RECORDS, NAME_ONLY])
    esperson.confirm("vet", ["judge-1", "vet-1"], collection=collection)
    esperson.confirm("unknown", ["judge-1", "cello-1"], collection=collection)
    esperson.confirm("nobody", ["smith-1"], collection=collection)
    linked = {
        group.record.id: ids(group) for group in esperson.search(NAME, collection=collection).groups if group.record
    }
    assert "judge-1" in linked["vet"] & linked["unknown"] and linked["vet"].isdisjoint(CELLO)
    results = {each.id: each for each in esperson.screen(collection=collection)}
    assert results["nobody"].pages("match") == ["smith-1"] and results["nurse"].status == "namesakes only"
    assert not marks(esperson.search("Piet Vossberg", collection=collection))


def test_decisions_outlast_all_but_the_deletion_of_what_they_are_about(esperson, engine, settings, clients):
    confirmed = esperson.confirm("vet", JUDGE, collection=clients)
    merged = esperson.merge(NAME, ["cello-1", "vet-1"], collection=clients)
    esperson.index([{**page, "title": "Edited"} for page in PAGES], collection=clients)
    esperson.load_records(RECORDS[1:], collection=clients, replace=True)
    assert not any(group.record for group in esperson.search(NAME, collection=clients).groups)
    esperson.load_records(RECORDS, collection=clients, replace=True)
    esperson.rebuild_collection(clients)
    assert esperson.decisions(collection=clients) == [confirmed, merged]
    (result,) = esperson.screen(["vet"], collection=clients)
    assert set(result.pages("match")) >= JUDGE

    esperson.delete_pages(["judge-1", "cello-1"], collection=clients)
    assert [each.pages for each in esperson.decisions(collection=clients)] == [("judge-2",)]
    esperson.delete_records(["vet"], collection=clients)
    assert not engine.count(f"{settings.prefix}-screenings-{clients}", {"term": {"record": "vet"}})
    assert esperson.decisions(collection=clients) == []
    esperson.delete_collection(clients)
    assert not engine.request("GET", f"/{settings.prefix}.*.{clients}.*/_settings")


def test_what_cannot_be_decided_is_refused_with_the_reason(esperson, clients):
    first = esperson.confirm("vet", ["vet-1"], collection=clients, by="ann")
    second = esperson.merge("Oakes, Mirela", ["vet-1", "judge-1"], collection=clients, by="bo")
    with pytest.raises(ConflictError, match=rf"{first.id}, in which ann confirmed.*{second.id}, in which bo merged"):
        esperson.reject("vet", ["cello-1", "judge-1"], collection=clients)
    with pytest.raises(NotFoundError, match="no page 'vet-9'"):
        esperson.confirm("vet", ["vet-2", "vet-9"], collection=clients)
    with pytest.raises(NotFoundError, match="no record 'cat'"):
        esperson.confirm("cat", ["vet-2"], collection=clients)
    with pytest.raises(InputError, match="two or more"):
        esperson.merge(NAME, ["vet-2", "vet-2"], collection=clients)
    with pytest.raises(InputError, match="not a hit"):
        esperson.split(NAME, ["pilot-1"], collection=clients)
    with pytest.raises(NotFoundError, match="no decision 'x'"):
        esperson.undo([first.id, "x"], collection=clients)
    assert esperson.decisions(collection=clients, name="mirela oakes", page="vet-1") == [first, second]
    assert esperson.decisions(collection=clients, record="vet") == [first]


def test_reviewers_at_once_lose_nothing_and_never_both_win(esperson, clients, monkeypatch):
    calls = [(esperson.confirm, "cello-1"), (esperson.reject, "cello-1"), (esperson.confirm, "vet-1")]
    # All have found no contradiction before any of them writes.
    checked, add, waiting = Barrier(len(calls)), DecisionStore.add, list(calls)

    def add_together(store, decisions):
        if waiting and waiting.pop():
            checked.wait(30)
        add(store, decisions)

    monkeypatch.setattr(DecisionStore, "add", add_together)
    with ThreadPoolExecutor(len(calls)) as pool:
        done = [pool.submit(call, "vet", [page], collection=clients) for call, page in calls]
    assert sorted(isinstance(each.exception(), ConflictError) for each in done[:2]) == [False, True]
    assert set(esperson.decisions(collection=clients)) == {each.result() for each in done if not each.exception()}
    assert done[2].result()


def test_an_import_keeps_who_and_when_and_names_what_it_leaves_out(esperson, clients):
    made = [
        esperson.confirm("vet", ["judge-1"], collection=clients, by="ann", note="確認済み"),
        esperson.reject("vet", ["cello-1"], collection=clients),
        esperson.reject("nurse", ["smith-1"], collection=clients),
    ]
    other = fill(esperson, f"{clients}-2", [RECORDS[0], {**RECORDS[1], "id": "nurse"}])
    own = esperson.confirm("vet", ["cello-1"], collection=other)
    report = esperson.import_decisions([*made, {"kind": "?"}], collection=other)
    assert report.written == 1 and {each.where for each in report.problems} == {made[1].id, made[2].id, "item 4"}
    assert esperson.decisions(collection=other) == [made[0], own]
    assert esperson.import_decisions(made[:1], collection=other).unchanged == 1


def test_a_confirmed_page_that_conflicts_with_the_rest_does_not_cut_the_match_in_two(esperson, collection):
    pages = [{**page, "text": page["text"].replace(NAME, "Mirela K. Oakes")} for page in PAGES[1:3]]
    esperson.index([PAGES[0], *pages, {"id": "typo", "text": "Mirela L. Oakes won a raffle."}], collection=collection)
    esperson.load_records(RECORDS[:1], collection=collection)
    esperson.confirm("vet", ["vet-1", "typo"], collection=collection)
    assert matching(esperson, collection, "vet") == VET | {"typo"}
