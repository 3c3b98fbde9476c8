"""No Kibana runs here. The objects are checked against the templates and the real engine, and the import on a fake."""

import json
import threading
from base64 import b64encode
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from esperson.errors import AuthenticationError, EngineError, InputError, SetupError
from esperson.kibana.install import install
from esperson.kibana.objects import export
from esperson.settings import Settings
from esperson.store.templates import template
from tests.servers import free_port
from tests.serving import DEMO, NAME, PAGES


@pytest.fixture(scope="module")
def objects(cli):
    return [json.loads(line) for line in cli("kibana", "export").stdout.splitlines()]


def of_type(objects, kind):
    return [each for each in objects if each["type"] == kind]


def pattern_of(objects, shown):
    (view,) = (each for each in of_type(objects, "index-pattern") if each["id"] == shown["references"][0]["id"])
    return view["attributes"]["title"]


def fields_of(visualization):
    aggregations = json.loads(visualization["attributes"]["visState"])["aggs"]
    return [each["params"]["field"] for each in aggregations if each["type"] == "terms"]


@pytest.fixture
def kibana():
    class Import(BaseHTTPRequestHandler):
        def do_POST(self):
            content = self.rfile.read(int(self.headers["content-length"]))
            form = message_from_bytes(f"content-type: {self.headers['content-type']}\n\n".encode() + content)
            server.received.append((self.path, self.headers, *form.get_payload()))
            self.send_response(server.status)
            self.send_header("location", "/login")
            self.end_headers()
            self.wfile.write(server.answer.encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Import) as server:
        server.url, server.received = f"http://127.0.0.1:{server.server_port}", []
        server.status, server.answer = 200, '{"success": true}'
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.mark.once
def test_every_reference_resolves_and_every_field_exists(objects):
    known = {(each["type"], each["id"]) for each in objects}
    assert len(known) == len(objects)
    (dashboard,) = of_type(objects, "dashboard")
    panels = json.loads(dashboard["attributes"]["panelsJSON"])
    assert [each["panelRefName"] for each in panels] == [each["name"] for each in dashboard["references"]]
    shown = of_type(objects, "visualization") + of_type(objects, "search")
    assert {(each["type"], each["id"]) for each in dashboard["references"]} == {(e["type"], e["id"]) for e in shown}
    for each in shown:
        source = json.loads(each["attributes"]["kibanaSavedObjectMeta"]["searchSourceJSON"])
        assert [source["indexRefName"]] == [reference["name"] for reference in each["references"]]
        mapped = template(pattern_of(objects, each).split("-")[-2])["template"]["mappings"]["properties"]
        assert set(each["attributes"].get("columns") or fields_of(each)) <= set(mapped)


def test_every_panel_has_data(objects, esperson, engine, collection):
    esperson.index([*PAGES, {"text": "See https://example.org/more"}], collection=collection)
    esperson.load_records(DEMO / "people.csv", collection=collection)
    described = "Lucia Ferrante plays jazz drums for Halyard Records in Chicago."
    drummer = {"name": "L. F.", "aliases": ["Lu"], "description": described, "url": "https://example.org/lucia"}
    esperson.load_records([drummer], collection=collection)
    esperson.search(NAME, collection=collection, save=True)
    esperson.link(PAGES, collection=collection, save=True)
    esperson.confirm("0187", ["page-06"], collection=collection, note="Checked")
    list(esperson.screen(collection=collection))

    for visualization in of_type(objects, "visualization"):
        body = {}
        for field in reversed(fields_of(visualization)):
            body = {"aggs": {"top": {"terms": {"field": field}, **body}}}
        level = engine.search(pattern_of(objects, visualization), {"size": 0, **body})["aggregations"]
        for _ in fields_of(visualization):
            assert level["top"]["buckets"], visualization["id"]
            level = level["top"]["buckets"][0]
    for search in of_type(objects, "search"):
        stored = {field for hit in engine.scan(pattern_of(objects, search), {}) for field in hit["_source"]}
        assert set(search["attributes"]["columns"]) <= stored


def test_install_imports_the_objects_and_gives_empty_views_their_fields(cli, engine, settings, kibana):
    prefix = f"{settings.prefix}k"
    for _ in range(2):
        done = cli("kibana", "install", "--kibana-url", f"{kibana.url}/s/team/app/home#/", ESPERSON_PREFIX=prefix)
    assert f"{kibana.url}/s/team/app/dashboards#/view/{prefix}-overview" in done.stdout
    path, headers, file = kibana.received[0]
    assert (path, headers["kbn-xsrf"]) == ("/s/team/api/saved_objects/_import?overwrite=true", "true")
    assert file.get_filename().endswith(".ndjson") and file.get_payload(decode=True) == export(prefix)
    for view in of_type(map(json.loads, export(prefix).splitlines()), "index-pattern"):
        real = engine.request("GET", f"/{view['attributes']['title']}/_field_caps", fields="*")["fields"]
        for field in json.loads(view["attributes"]["fields"]):
            assert real[field["name"]][field["esTypes"][0]]["aggregatable"] == field["aggregatable"]
    assert json.loads(cli("collections", "--json", ESPERSON_PREFIX=prefix).stdout) == []


@pytest.mark.once
def test_the_address_is_that_of_the_copy_in_a_second_space(kibana):
    imported = [{"id": "esperson-pages", "destinationId": "a1"}, {"id": "esperson-overview", "destinationId": "b2"}]
    kibana.answer = json.dumps({"success": True, "successResults": imported})
    assert install(f"{kibana.url}/s/second", Settings()) == f"{kibana.url}/s/second/app/dashboards#/view/b2"


@pytest.mark.once
def test_install_sends_the_clusters_credentials(kibana):
    for login in ({"username": "a", "password": "b"}, {"api_key": "a:b"}, {"api_key": "YTpi"}, {}):
        install(kibana.url, Settings(**login))
    pair = b64encode(b"a:b").decode()
    sent = [headers["authorization"] for _, headers, _ in kibana.received]
    assert sent == [f"Basic {pair}", f"ApiKey {pair}", f"ApiKey {pair}", None]


@pytest.mark.once
@pytest.mark.parametrize(
    ("status", "answer", "error", "words"),
    [
        (200, '{"success": false, "errors": [{"id": "x", "error": {"type": "unknown"}}]}', SetupError, r"x \(unknown"),
        (200, "<html>Sign in</html>", EngineError, "base path"),
        (302, "", EngineError, "status 302"),
        (401, "{}", AuthenticationError, "ESPERSON_API_KEY"),
    ],
)
def test_a_failed_import_is_an_error(kibana, status, answer, error, words):
    kibana.status, kibana.answer = status, answer
    with pytest.raises(error, match=words):
        install(kibana.url, Settings())
    assert len(kibana.received) == 1


@pytest.mark.once
def test_a_wrong_address_is_named():
    with pytest.raises(EngineError, match="Cannot reach"):
        install(f"http://127.0.0.1:{free_port()}", Settings())
    with pytest.raises(InputError, match="Write it like"):
        install("localhost:5601", Settings())
