"""Clusters that refuse more than a plain one does."""

import json
import random
import re

import pytest

from esperson import Esperson, Page, Record
from esperson.errors import EngineError, InputError
from esperson.store.placeholders import add_placeholders
from tests import servers
from tests.proxy import behind_proxy, error, proxy
from tests.serving import DEMO, NAME, PAGES

GLACIOLOGIST = "Dana Whitlok, a glaciologist at Northfell University, studies ice cores in Greenland."
NOT_ON_SERVERLESS = re.compile(r"/_(cluster|nodes|stats|flush|forcemerge|segments|recovery|close|open|cat/(?!indices))")
SERVERLESS_SETTINGS = {"refresh_interval", "codec", "blocks.write"}


def serverless(call):
    """Refuses what Elasticsearch's source and documentation say that Serverless does."""
    gone = "not available when running in serverless mode"
    if NOT_ON_SERVERLESS.search(call.path):
        return error(410, "api_not_available_exception", f"Request for uri [{call.path}] exists but is {gone}")
    if call.method == "PUT" and call.body:
        body = json.loads(call.body)
        settings = body if call.path.endswith("/_settings") else body.get("settings", {})
        if refused := {name.removeprefix("index.") for name in settings} - SERVERLESS_SETTINGS:
            return error(400, "illegal_argument_exception", f"Settings [{','.join(refused)}] are {gone}")
        if "excludes" in body.get("mappings", {}).get("_source", {}):
            return error(400, "mapper_parsing_exception", "Parameter [excludes] is not allowed in source")
    return None


def whole_job(esperson, collection):
    """Everything that users do. Returns what they would see of it."""
    long = Page(
        "long", text=f"{' '.join(f'Line {at} is filler.' for at in range(1500))} {GLACIOLOGIST} {NAME} said so."
    )
    assert esperson.index([*PAGES, long], collection=collection).problems == []
    esperson.load_records(DEMO / "people.csv", collection=collection)
    esperson.load_records(DEMO / "people.csv", collection=collection, replace=True)
    esperson.search(NAME, collection=collection, save=True)
    linked = esperson.link(GLACIOLOGIST, collection=collection, save=True)
    esperson.reject("0041", ["page-02"], collection=collection)
    esperson.rebuild_collection(collection)
    assert esperson.delete_pages("page-03", collection=collection).deleted == 1
    searches = [esperson.search(NAME, collection=collection, method=method) for method in ("default", "paper")]
    return (
        [sorted(sorted(hit.id for hit in group.hits) for group in found.groups) for found in searches],
        [candidate.id for candidate in linked[0].mentions[0].candidates],
        {each.id: each.status for each in esperson.screen(collection=collection)},
    )


@pytest.fixture(scope="module")
def usual(esperson):
    groups, candidates, statuses = outcome = whole_job(esperson, "unhosted")
    assert "long" in str(groups) and candidates and "match" in statuses.values()
    return outcome


@pytest.mark.once
def test_serverless(engine, cli, collection, usual):
    with behind_proxy(engine, serverless) as hosted:
        assert whole_job(hosted, collection) == usual
        add_placeholders(hosted.workspace.engine)
    with proxy(engine, serverless) as url:
        assert json.loads(cli("engine", "status", "--json", "--url", url).stdout)["running"]
    with behind_proxy(engine, serverless, shards=2) as hosted, pytest.raises(InputError, match="Unset ESPERSON_SHARDS"):
        hosted.index(PAGES, collection=f"{collection}-2")


@pytest.mark.once
def test_without_expensive_queries(collection, usual):
    cluster, setting = servers.secured(), "search.allow_expensive_queries"
    cluster.request("PUT", "/_cluster/settings", {"persistent": {setting: False}})
    try:
        with Esperson(cluster.settings()) as thrifty:
            assert whole_job(thrifty, collection) == usual
            with pytest.raises(EngineError, match=f"set {setting} to true"):
                thrifty.search_body(NAME, {"query": {"fuzzy": {"text": "whitlok"}}}, collection=collection)
    finally:
        cluster.request("PUT", "/_cluster/settings", {"persistent": {setting: None}})


@pytest.mark.once
def test_requests_are_split_to_fit_a_proxy(esperson, engine, collection):
    def nginx(call):
        if len(call.body) > 30_000:
            refused.add(call.path.rpartition("/")[2])
            return 413, b"<html>413 Request Entity Too Large</html>"
        return None

    refused = set()
    records = [Record(f"client-{at:040}", f"Ottilie Brandt{at}") for at in range(700)]
    texts = [{"text": each.name, "mentions": [{"start": 0, "end": len(each.name)}]} for each in records[:150]]
    pages = [Page(f"https://a.example/{at:400}".replace(" ", "x"), text=f"{NAME} rows, {at}.") for at in range(90)]
    pages.append(Page("large", text=NAME, meta={"padding": "x" * 40_000}))
    huge = Page("huge", text=NAME, meta={"noise": random.Random(0).randbytes(40_000).hex()})
    with behind_proxy(engine, nginx) as far:
        assert far.load_records(records, collection=collection).added == len(records)
        assert far.load_records(records, collection=collection).unchanged == len(records)
        report = far.index([*pages[:40], huge, *pages[40:]], collection=collection)
        assert (report.added, [each.where for each in report.problems]) == (len(pages), ["huge"])
        assert "client_max_body_size" in report.problems[0].cause
        assert far.link(texts, collection=collection) == esperson.link(texts, collection=collection)
        found = far.rerank([page.id for page in pages], NAME, collection=collection)
        assert found == esperson.rerank([page.id for page in pages], NAME, collection=collection)
        far.search(NAME, collection=collection, save=True)
        assert far.delete_pages([page.id for page in pages], collection=collection).deleted == len(pages)
    assert refused >= {"_bulk", "_mget", "_msearch", "_search"}
