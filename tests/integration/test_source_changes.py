"""A user's own index changes, hides its text, or is partly out of reach."""

import json
from dataclasses import asdict

import pytest

from esperson import Esperson, Record, SourceIndex
from esperson.errors import EngineError, NotFoundError
from tests import servers
from tests.proxy import behind_proxy

NAME, SECRET = "Runa Eide", "Quillmere"
DOCUMENTS = {
    "a": {"title": "Ward notes", "text": f"{NAME} is a nurse at {SECRET} Hospital in Stavanger.", "updated": 1},
    "b": {"title": "Rota", "text": f"Eide, Runa works nights as a nurse at {SECRET} Hospital.", "updated": 1},
    "c": {"title": "Regatta", "text": f"{NAME} won the regatta at Hanko with her yacht Petrel.", "updated": 1},
}
CALLER = "Basic Y2FsbGVyOnBhc3N3b3Jk"


def put(engine, index, id_, **changes):
    engine.request("PUT", f"/{index}/_doc/{id_}", DOCUMENTS[id_] | changes, refresh=True)


def snippets(found):
    return {hit.id: hit.snippet for group in found.groups for hit in group.hits}


def all_that_is_shown(esperson, collection):
    answers = [
        *(asdict(esperson.search(NAME, collection=collection, method=each)) for each in ("default", "paper")),
        esperson.search_body(NAME, {"_source": False}, collection=collection),
        esperson.rerank(list(DOCUMENTS), NAME, collection=collection),
        esperson.search_record("nurse", collection=collection),
        list(esperson.screen(collection=collection)),
    ]
    return str(answers)


@pytest.fixture
def source(esperson, engine, collection):
    index = f"{engine.settings.prefix}_source_{collection}"
    for id_ in DOCUMENTS:
        put(engine, index, id_)
    esperson.index_from(SourceIndex(index, timestamp="updated"), collection=collection)
    esperson.load_records(Record("nurse", NAME, description="A nurse in Stavanger."), collection=collection)
    assert SECRET in all_that_is_shown(esperson, collection)
    return index


@pytest.mark.parametrize("updated", [2, 1], ids=["new timestamp", "same timestamp"])
def test_redacted_text_is_never_shown_again(esperson, engine, collection, source, updated):
    esperson.search(NAME, collection=collection, save=True)
    put(engine, source, "a", text=f"{NAME} is a nurse at a hospital in Stavanger.", updated=updated)
    put(engine, source, "b", text="Someone works nights.", updated=updated)
    put(engine, source, "c", updated=updated)

    assert SECRET not in all_that_is_shown(esperson, collection)
    found = esperson.search(NAME, collection=collection)
    assert (found.total, snippets(found)["a"]) == (2, "") and "Petrel" in snippets(found)["c"]
    assert [each.status for each in esperson.screen(collection=collection)] == ["possible"]
    with pytest.raises(NotFoundError):
        esperson.page("a", collection=collection)

    esperson.index_from(source, collection=collection)
    assert "a hospital" in snippets(esperson.search(NAME, collection=collection))["a"]
    ours = f"{engine.settings.prefix}-*-{collection}"
    assert SECRET not in str(engine.search(ours, {"size": 100}))


@pytest.mark.once
@pytest.mark.parametrize("kind", ["source", "files"])
def test_masked_text_is_not_shown_through_its_features(esperson, engine, collection, source, kind):
    """The proxy stands in for OpenSearch's security plugin, which alters values and leaves the mapping as it is."""

    def masking(call):
        if call.authorization != CALLER:
            return None
        if "/_security/" in call.path or "/_plugins/" in call.path:
            return 200, json.dumps({"username": "caller", "user_name": "caller", "roles": []}).encode()
        status, content = call.forward()
        return status, content.replace(SECRET.encode(), b"*****")

    if kind == "files":
        esperson.load_records(esperson.record("nurse", collection=collection), collection=f"{collection}-files")
        collection += "-files"
        esperson.index([{"id": id_, **each} for id_, each in DOCUMENTS.items()], collection=collection)
    with behind_proxy(engine, masking) as service:
        caller = service.as_caller(CALLER)
        assert SECRET not in all_that_is_shown(caller, collection)
        assert "Petrel" in snippets(caller.search(NAME, collection=collection))["c"]
        with pytest.raises(NotFoundError):
            caller.page("a", collection=collection)
        assert SECRET in all_that_is_shown(service, collection)


@pytest.mark.once
def test_a_redacted_page_lends_a_record_no_context(esperson, engine, collection):
    def shared_terms():
        (mention,) = esperson.link(text, collection=collection)[0].mentions
        return str(mention.candidates[0].terms).lower()

    index, email = f"{engine.settings.prefix}_lender_{collection}", "runa@ward.example"
    text = {"text": f"{NAME} of {SECRET} spoke.", "mentions": [{"start": 0, "end": len(NAME)}]}
    put(engine, index, "a", text=f"{NAME} of {SECRET} Hospital: {email}")
    esperson.index_from(index, collection=collection)
    esperson.load_records({"id": "nurse", "name": NAME, "email": email}, collection=collection)
    assert SECRET.lower() in shared_terms()
    put(engine, index, "a", text=f"{NAME}: {email}")
    assert SECRET.lower() not in shared_terms()


def fails_and_deletes_nothing(esperson, pattern, collection, cause):
    for job in (
        lambda: esperson.index_from(pattern, collection=collection),
        lambda: esperson.search(NAME, collection=collection),
        lambda: esperson.search_body(NAME, {"query": {"match_all": {}}}, collection=collection),
    ):
        with pytest.raises(EngineError, match=cause):
            job()
    assert [each.pages for each in esperson.collections() if each.name == collection] == [2]


def test_a_closed_index_behind_a_pattern(esperson, engine, collection):
    stem = f"{engine.settings.prefix}_year_{collection}"
    put(engine, f"{stem}_1", "a")
    put(engine, f"{stem}_2", "c")
    esperson.index_from(f"{stem}_*", collection=collection)
    engine.request("POST", f"/{stem}_2/_close")
    try:
        fails_and_deletes_nothing(esperson, f"{stem}_*", collection, f"{stem}_2 is closed")
    finally:
        engine.request("POST", f"/{stem}_2/_open")


@pytest.mark.once
def test_a_remote_cluster_that_is_down(collection):
    """The cluster is its own remote, until that is moved to a port where nothing listens."""

    def connect(port):
        remote = {"seeds": port and [f"127.0.0.1:{port}"], "skip_unavailable": port and True}
        cluster.request("PUT", "/_cluster/settings", {"persistent": {"cluster.remote.far": remote}})

    cluster, pattern = servers.secured(), f"near_{collection},far:far_{collection}"
    put(cluster, f"near_{collection}", "a")
    put(cluster, f"far_{collection}", "c")
    connect(cluster.nodes[0].transport_port)
    try:
        with Esperson(cluster.settings()) as esperson:
            assert esperson.index_from(pattern, collection=collection).added == 2
            assert all(snippets(esperson.search(NAME, collection=collection)).values())
            connect(servers.free_port())
            fails_and_deletes_nothing(esperson, pattern, collection, "remote cluster")
    finally:
        connect(None)
