"""Callers' own credentials, on a real Elasticsearch with document-level and field-level security."""

import json
from base64 import b64encode
from pathlib import Path

import pytest

from esperson import Esperson
from esperson.errors import AuthenticationError
from esperson.sources.pages.source_index import SourceIndex
from tests.official_client import build_client
from tests.servers import secured
from tests.serving import DEMO, NAME, PAGES, article, ids_in, make_articles, serving

pytestmark = pytest.mark.once

TOKEN = "a-token-for-tests"
INDEX, BASE = "newsroom", "/v1/collections/newsroom"
LAW = {page["id"] for page in PAGES if article(page)["desk"] == "law"}
READ = {"names": [INDEX], "privileges": ["read"]}


@pytest.fixture(scope="module")
def cluster():
    cluster = secured()
    cluster.request("POST", "/_license/start_trial", acknowledge=True)
    with build_client(cluster.settings()) as client:
        make_articles(client, INDEX)
    return cluster


@pytest.fixture(scope="module")
def service(cluster, environment):
    """It has the documented role, as an API key."""
    role = json.loads((Path(__file__).parents[3] / "docker/role.json").read_text())
    role["indices"].append(READ)
    key = cluster.add_api_key(role)["encoded"]
    with Esperson(cluster.settings(api_key=key, prefix="esperson")) as esperson:
        esperson.index_from(SourceIndex(INDEX, ("body",), title="headline"), collection=INDEX)
    variables = {"URL": cluster.url, "CA_FILE": str(cluster.ca_file), "API_KEY": key, "PREFIX": "esperson"}
    with serving(environment, ESPERSON_TOKEN=TOKEN, **{f"ESPERSON_{k}": v for k, v in variables.items()}) as http:
        http.headers["x-esperson-token"] = TOKEN
        yield http


def login(cluster, name, *indices):
    password = cluster.add_user(name, {"indices": list(indices)})
    return {"authorization": "Basic " + b64encode(f"{name}:{password}".encode()).decode()}


def searches(service, headers):
    body = {"aggs": {"desks": {"terms": {"field": "desk"}}}}
    yield service.get(f"{BASE}/search", params={"name": NAME}, headers=headers)
    yield service.post(f"{BASE}/_search", params={"name": NAME}, json=body, headers=headers)


def test_groups_and_evidence_come_only_from_what_the_caller_may_see(cluster, service):
    lawyer = login(cluster, "law-desk", READ | {"query": {"term": {"desk": "law"}}})
    for everything, theirs in zip(searches(service, {}), searches(service, lawyer), strict=True):
        assert len(ids_in(everything.json()["groups"])) == len(PAGES) and "Varda" in everything.text
        assert ids_in(theirs.json()["groups"]) == LAW
        assert theirs.json()["groups"][0]["evidence"] and "Varda" not in theirs.text
    statuses = [service.get(f"{BASE}/pages/{id_}", headers=lawyer).status_code for id_ in (min(LAW), "page-01")]
    assert statuses == [200, 404]


def test_a_hidden_field_is_not_shown_through_its_features(cluster, service):
    skimmer = login(cluster, "headlines-only", READ | {"field_security": {"grant": ["headline", "desk"]}})
    for response in searches(service, skimmer):
        assert ids_in(response.json()["groups"]) == {page["id"] for page in PAGES if NAME in page["title"]}
        assert "Northfell" not in response.text
    assert service.get(f"{BASE}/pages/page-01", headers=skimmer).status_code == 404


def test_a_caller_never_falls_back_on_the_services_credentials(cluster, service):
    outsider, reader = login(cluster, "outsider"), login(cluster, "plain-reader", READ)
    assert [each.status_code for each in searches(service, outsider)] == [403, 403]
    assert [each.status_code for each in searches(service, {"authorization": "Basic YTpi"})] == [401, 401]
    assert service.delete(f"{BASE}/pages/page-01", headers=reader).status_code == 403
    assert service.post(f"{BASE}/records", json=[{"name": NAME}], headers=reader).status_code == 403
    assert service.delete(BASE, headers=reader).is_client_error
    assert service.get(f"{BASE}/pages/page-01", headers=reader).status_code == 200
    assert service.get(f"{BASE}/pages/page-01", headers=reader | {"x-esperson-token": ""}).status_code == 401


def test_permissions_on_a_collection_of_files_apply_too(cluster, service):
    service.post("/v1/collections/files/pages", json=PAGES).raise_for_status()
    only = {"names": ["esperson-pages-files"], "privileges": ["read"], "query": {"ids": {"values": sorted(LAW)}}}
    found = service.get("/v1/collections/files/search", params={"name": NAME}, headers=login(cluster, "files", only))
    assert ids_in(found.json()["groups"]) == LAW


def test_records_are_linked_and_listed_only_as_far_as_the_caller_may_read_them(cluster, service):
    def records_in(headers):
        shown = [each.raise_for_status().json()["groups"] for each in searches(service, headers)]
        named = [[*each["candidates"], each["record"]] for groups in shown for each in groups]
        return {record["id"] for some in named for record in some if record}

    def listed(headers):
        found = service.get("/v1/collections", headers=headers).json()
        return {each["name"]: (each["pages"], each["records"]) for each in found}

    with Esperson(cluster.settings(prefix="esperson")) as esperson:
        size = esperson.load_records(DEMO / "people.csv", collection=INDEX).written
        esperson.load_records(DEMO / "people.csv", collection="unshared")
        esperson.confirm("0187", ["page-01"], collection=INDEX)
    table = {"names": [f"esperson-records-{INDEX}"], "privileges": ["read"]}
    without = login(cluster, "no-records", READ | {"query": {"term": {"desk": "law"}}}), login(cluster, "none", READ)
    nameless = login(cluster, "no-names", READ, table | {"field_security": {"grant": ["*"], "except": ["name"]}})
    some = login(cluster, "one-record", READ, table | {"query": {"ids": {"values": ["0041"]}}})
    every = login(cluster, "all-records", READ, table)

    assert records_in(every) == records_in({}) >= {"0041", "0187"}
    assert [records_in(each) for each in (*without, nameless, some)] == [set(), set(), set(), {"0041"}]
    by_record = (service.get(f"{BASE}/search?record=0187", headers=each) for each in (without[1], some, every))
    assert [each.status_code for each in by_record] == [403, 404, 200]
    assert "unshared" in listed({})
    assert [listed(each) for each in (without[0], some, every, login(cluster, "no-rights"))] == [
        {INDEX: (len(LAW), 0)},
        {INDEX: (len(PAGES), 1)},
        {INDEX: (len(PAGES), size)},
        {},
    ]


def test_a_deletion_that_cannot_reach_the_saved_rows_is_refused(cluster, service):
    with Esperson(cluster.settings(prefix="esperson")) as esperson:
        esperson.index(PAGES[:2], collection="saved")
        esperson.search(NAME, collection="saved", save=True)
    editor = login(
        cluster, "page-editor", {"names": ["esperson-pages-saved", "esperson.pages.*"], "privileges": ["all"]}
    )
    page = "/v1/collections/saved/pages/page-01"
    assert (service.delete(page, headers=editor).status_code, service.get(page).status_code) == (403, 200)


def test_a_caller_replaces_a_password_as_well_as_a_key(cluster, service):
    with Esperson(cluster.settings(prefix="esperson")) as esperson:
        with pytest.raises(AuthenticationError):
            esperson.as_caller("Basic YTpi").search(NAME, collection=INDEX)
        assert esperson.search(NAME, collection=INDEX).total == len(PAGES)
