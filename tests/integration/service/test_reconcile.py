"""The Reconciliation Service API, by itself and through the real OpenRefine."""

import json
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from tests.servers import free_port, require
from tests.serving import serving

REFINE = "http://127.0.0.1:3333"
PATH = "/v1/collections/staff/reconcile"
STAFF = [
    {"id": "1", "name": "Tobias Wren", "occupation": "plumber", "employer": "Hollin Heating", "city": "Cardiff"},
    {"id": "a/2", "name": "Tobias Wren", "occupation": "cellist", "employer": "Aster Quartet", "city": "Vienna"},
    {"id": "3", "name": "Maud <b>Ellery</b>", "occupation": "<script>alert(1)</script>", "phone": "617-555-0134"},
]


@pytest.fixture(scope="module")
def service(esperson, environment):
    esperson.load_records(STAFF, collection="staff")
    with serving(environment, ESPERSON_ORIGINS=f"{REFINE}/", ESPERSON_WORKERS="1") as http:
        yield http


def asking(name, **cells):
    return {"query": name, "properties": [{"pid": header, "v": value} for header, value in cells.items()]}


def test_other_columns_decide_between_namesakes(service):
    queries = {
        "cellist": asking("Tobias Wren", occupation="cellist", employer={"id": "Q1", "name": "Aster Quartet"}),
        "bare": asking("Tobias Wren"),
        "stranger": asking("Tobias Wren", occupation="boxer", city="Sydney") | {"limit": 1},
        "empty": asking(" - "),
    }
    answer = service.post(PATH, data={"queries": json.dumps(queries)}).json()
    matches = {key: [each["id"] for each in found["result"] if each["match"]] for key, found in answer.items()}
    assert matches == {"cellist": ["a/2"], "bare": [], "stranger": [], "empty": []}
    assert [len(answer[key]["result"]) for key in ("bare", "empty")] == [2, 0]
    assert len(answer["stranger"]["result"]) <= 1
    assert answer == service.get(PATH, params={"queries": json.dumps(queries)}).json()


def test_the_manifest_leads_to_suggestions_and_previews(service):
    manifest = service.get(PATH).json()

    def found(about, key, **parameters):
        answer = service.get(about["service_url"] + about["service_path"], params=parameters).json()
        return sorted(each["id"] for each in answer[key])

    for typed in ("tob", "Wre", "tobias w"):
        assert found(manifest["suggest"]["entity"], "result", prefix=typed, spell="always") == ["1", "a/2"]
    assert found(manifest["suggest"]["property"], "result", prefix="Emp") == ["employer"]
    proposed = found(manifest["extend"]["propose_properties"], "properties", type="record")
    assert proposed == ["city", "employer", "occupation", "phone"]
    assert "Aster Quartet" in service.get(manifest["preview"]["url"].replace("{{id}}", "a/2")).text
    preview = service.get(manifest["preview"]["url"].replace("{{id}}", "3")).text
    assert "&lt;script&gt;" in preview and "<script>" not in preview and "<b>" not in preview


@pytest.mark.once
@pytest.mark.parametrize("form", [{"queries": "{"}, {"queries": '{"q": {"limit": -1}}'}, {"extend": "[]"}, {"a": "b"}])
def test_a_bad_request_is_explained(service, form):
    answer = service.post(PATH, data=form)
    assert (answer.status_code, answer.json()["error"]["code"]) == (400, "bad_input")


@pytest.mark.once
def test_only_a_named_origin_is_let_in_and_only_to_reconcile(service):
    def ask(path, **headers):
        return service.get(path, headers={"sec-fetch-site": "same-site", **headers})

    assert ask(PATH, origin=REFINE).headers["access-control-allow-origin"] == REFINE
    framed = ask(f"{PATH}/records/1", referer=f"{REFINE}/project?project=1")
    assert framed.is_success and framed.headers["content-security-policy"].endswith(f"frame-ancestors {REFINE}")
    for refused in (
        ask(PATH),
        ask(PATH, origin=f"{REFINE}3"),
        ask(PATH, origin="null", referer=REFINE),
        ask(PATH, referer=f"{REFINE}.example/"),
        ask("/v1/collections/staff/records/1", origin=REFINE),
    ):
        assert refused.status_code == 403 and "access-control-allow-origin" not in refused.headers


@pytest.mark.once
def test_the_token_guards_it(guarded):
    assert guarded.get("/v1/collections/served/reconcile").status_code == 401


@pytest.fixture
def refine(tmp_path):
    """conda-forge's wrapper drops arguments, so its Java is started directly."""
    prefix, port = Path(require("refine")).resolve().parents[1], free_port()
    home = prefix / "opt/openrefine"
    options = {"headless": "true", "port": port, "data_dir": tmp_path, "webapp": home / "webapp"}
    java = [prefix / "bin/java", "-XX:TieredStopAtLevel=1", "-cp", f"{home}/server/classes:{home}/server/target/lib/*"]
    command = [*java, *(f"-Drefine.{key}={value}" for key, value in options.items()), "com.google.refine.Refine"]
    url = f"http://127.0.0.1:{port}/command/core"
    with subprocess.Popen(command, cwd=tmp_path) as process, httpx.Client(base_url=url, trust_env=False) as client:
        try:
            client.timeout = 120
            while not client.params and process.poll() is None:
                time.sleep(0.2)
                with suppress(httpx.TransportError):
                    client.params = {"csrf_token": client.get("/get-csrf-token").json()["token"]}
            yield client
        finally:
            process.kill()


@pytest.mark.once
def test_openrefine_reconciles_a_table_and_adds_a_column(service, refine):
    table = "who,job,firm\nTobias Wren,plumber,Hollin Heating\nTobias Wren,cellist,Aster Quartet\nUna Voss,cook,Inn\n"
    made = refine.post(
        "/create-project-from-upload", data={"format": "text/line-based/*sv"}, files={"project-file": ("t.csv", table)}
    )
    refine.params = refine.params.set("project", httpx.URL(made.headers["location"]).params["project"])
    url, manifest = service.url.rstrip("/") + PATH, service.get(PATH).json()
    spaces = {key: manifest[key] for key in ("identifierSpace", "schemaSpace")}

    def run(command, **form):
        form = {key: value if isinstance(value, str) else json.dumps(value) for key, value in form.items()}
        assert refine.post(command, data={"engine": "{}", **form}).json()["code"] != "error"
        for _ in range(600):
            if not refine.get("/get-processes").json()["processes"]:
                return
            time.sleep(0.1)

    columns = {"job": "occupation", "firm": "employer"}
    details = [{"column": column, "propertyName": pid, "propertyID": pid} for column, pid in columns.items()]
    config = {"mode": "standard-service", "service": url, "autoMatch": True, "columnDetails": details, **spaces}
    run("/reconcile", columnName="who", config=config | {"type": manifest["defaultTypes"][0]})
    extension = {"properties": [{"id": "city", "name": "city"}]}
    run("/extend-data", baseColumnName="who", columnInsertIndex=3, endpoint=url, extension=extension, **spaces)
    shown = refine.post("/export-rows", data={"format": "csv", "engine": "{}"}).text
    assert [line.split(",")[3] for line in shown.splitlines()] == ["city", "Cardiff", "Vienna", ""]
