import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import psutil
import pytest

from tests.serving import DEMO, FIELD_OPTIONS, NAME, PAGES, ids_in

JSON_LINES = {"content-type": "application/x-ndjson"}
POST = {"id": "post", "text": f"😀 Jazz pianist {NAME} has a new album on Halyard Records."}


def workers_of(service):
    return [each for each in psutil.Process(service.process.pid).children() if "popen_loky" in " ".join(each.cmdline())]


def test_answers_are_the_json_of_the_command_line(cli, service, people):
    def printed(*arguments, stdin=None):
        return json.loads(cli(*arguments, "--json", stdin=stdin).stdout)

    options = {"name": NAME, "since": "2025-01-01", "strictness": 0.5}
    found = service.get(f"/v1/collections/{people}/search", params=options).json()
    assert found == printed("search", NAME, "-c", people, "--since", "2025-01-01", "--strictness", "0.5")
    assert any(group["record"] for group in found["groups"])

    lines = (DEMO / "pages.jsonl").read_bytes()
    grouped = service.post("/v1/group", params={"name": NAME}, content=lines, headers=JSON_LINES).json()
    assert grouped == printed("group", DEMO / "pages.jsonl", "--name", NAME)

    (linked,) = service.post(f"/v1/collections/{people}/link", json=[POST]).json()
    assert linked == printed("link", "-", "-c", people, stdin=json.dumps(POST))
    assert "0187" in [mention["record"] for mention in linked["mentions"]]


def test_pages_and_records_come_and_go(service, collection):
    base, id_ = f"/v1/collections/{collection}", "https://example.org/a b/田中?x=1#top"
    pages = [{"id": id_, "text": f"{NAME} lives in Lisbon."}, {"id": "empty"}]
    report = service.post(f"{base}/pages", json=pages).json()
    assert (report["written"], [each["where"] for each in report["problems"]]) == (1, ["item 2"])
    assert service.post(f"{base}/records", json=[{"id": "007", "name": NAME}]).json()["written"] == 1
    assert {"name": collection, "pages": 1, "records": 1, "source": None} in service.get("/v1/collections").json()

    page, record = f"{base}/pages/{quote(id_, safe='')}", f"{base}/records/007"
    assert service.get(page).json()["locations"] == ["Lisbon"]
    assert service.get(record).json()["name"] == NAME
    for path in (page, record):
        assert service.delete(path).json()["deleted"] == 1
        assert service.get(path).status_code == service.delete(path).status_code == 404
    assert service.get(f"{base}/search", params={"name": NAME}).json()["groups"] == []
    assert [service.delete(base).status_code for _ in range(2)] == [204, 404]


def test_a_search_body_gets_the_ordinary_answer_and_groups(cli, client, service, articles, collection):
    cli("index", "--from-index", articles, *FIELD_OPTIONS, "-c", collection)
    body = {
        "query": {"bool": {"must": {"match": {"body": "Whitlock"}}, "filter": [{"exists": {"field": "desk"}}]}},
        "post_filter": {"terms": {"desk": ["features"]}},
        "aggs": {"desks": {"terms": {"field": "desk"}, "aggs": {"newest": {"max": {"field": "published"}}}}},
        "highlight": {"fields": {"body": {}}},
        "sort": [{"published": {"order": "desc"}}],
        "size": 2,
    }
    answers = []
    for start in (0, 2):
        page = body | {"from": start}
        ours = service.post(f"/v1/collections/{collection}/_search", params={"name": NAME}, json=page).json()
        answers.append(ours.pop("groups"))
        assert ours.pop("groups_total") == 3
    assert all(hit.pop("_group") for hit in ours["hits"]["hits"])
    assert ours | {"took": 0} == client.search(index=articles, body=page).body | {"took": 0}
    assert answers[0] == answers[1]
    assert ids_in(answers[0]) == {page["id"] for page in PAGES if "patent" not in page["text"]}


def test_a_body_without_a_query_searches_for_the_name_and_the_setting_bounds_the_groups(guarded, people):
    headers, path = {"x-esperson-token": guarded.token}, f"/v1/collections/{people}/_search"
    answer = guarded.post(path, params={"name": NAME}, headers=headers).json()
    assert (answer["hits"]["total"]["value"], len(ids_in(answer["groups"]))) == (len(PAGES), 5)
    assert guarded.post(path, params={"name": "Otis Renner"}, headers=headers).json()["hits"]["total"]["value"] < 5


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "words"),
    [
        ("GET", "collections/absent/search?name=A", None, 404, "has no pages"),
        ("GET", "collections/served/search", None, 400, "`name` or `record`"),
        ("GET", "collections/served/search?name=A&strictness=9", None, 400, "'strictness'"),
        ("GET", "collections/served/search?name=A&size=99999", None, 413, "ESPERSON_LIMIT_HITS"),
        ("POST", "collections/*/_search?name=A", {}, 400, "cannot be a collection name"),
        ("POST", "collections/served,other/_search?name=A", {}, 400, "cannot be a collection name"),
        ("POST", "collections/served/_search?name=A&q=x", {}, 400, "'q'"),
        ("POST", "collections/served/_search?name=A", {"query": {"wrapper": {"query": "e30="}}}, 400, "query.wrapper"),
        ("POST", "collections/served/_search?name=A", {"sort": "no_such_field"}, 400, "no_such_field"),
        ("POST", "collections/served/pages", {"text": "Alone"}, 400, "not a list"),
        ("POST", "collections/served/link", [{"text": "A", "mentions": [{"start": 0, "end": 9}]}], 400, "outside"),
        ("GET", "collections/served/search?name=A&sinse=2020", None, 400, "Did you mean 'since'?"),
        ("GET", "collections/served/search?record=A&record=B", None, 400, "takes one value"),
        ("DELETE", "collections/served?dry_run=true", None, 400, "It takes none"),
        ("GET", "nowhere", None, 404, "/docs"),
        ("PUT", "group", None, 405, "/docs"),
    ],
)
def test_errors_are_structured(service, method, path, body, status, words):
    response = service.request(method, f"/v1/{path}", json=body)
    assert (response.status_code, set(response.json()["error"])) == (status, {"code", "message"})
    assert words in response.json()["error"]["message"]


@pytest.mark.once
@pytest.mark.parametrize("path", ["collections/served/pages", "collections/served/records", "group?name=A"])
def test_no_request_makes_the_service_read_a_file(service, path, tmp_path):
    (file := tmp_path / "private.txt").write_text(f"name\n{NAME}\n")
    for item in (str(file), {"path": str(file)}):
        assert service.post(f"/v1/{path}", json=[item]).status_code == 400


@pytest.mark.once
def test_searches_go_on_while_slow_work_is_stuck_and_a_dead_worker_is_replaced(service, people, collection):
    add, search = f"/v1/collections/{collection}/pages", f"/v1/collections/{people}/search?name={NAME}"
    assert service.post(add, json=PAGES[:1]).status_code == 200
    for worker in (workers := workers_of(service)):
        worker.suspend()
    with ThreadPoolExecutor() as pool:
        stuck = pool.submit(service.post, add, json=PAGES)
        while "esperson_requests_in_progress 2" not in service.get("/metrics").text:
            assert not stuck.done()
        assert service.get(search).json()["total"] == len(PAGES)
        assert not stuck.done()
        for worker in workers:
            worker.kill()
    assert stuck.result().status_code == 503
    assert service.post(add, json=PAGES).json()["written"] == len(PAGES) - 1
    assert service.post(f"/v1/collections/{people}/link", json=[POST]).status_code == 200


@pytest.mark.once
def test_metrics_count_calls_and_name_nobody(service, people):
    service.get(f"/v1/collections/{people}/search", params={"name": NAME})
    text = service.get("/metrics").text
    assert 'esperson_requests_total{call="search",status="200"}' in text
    assert people not in text and "Whitlock" not in text
