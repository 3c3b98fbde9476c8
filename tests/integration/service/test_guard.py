import socket

import pytest

from tests.servers import free_port
from tests.serving import serving

pytestmark = pytest.mark.once

LIST = "/v1/collections"


def outcome(response):
    return response.status_code, response.json()["error"]["code"] if response.is_error else None


def test_the_token_guards_all_but_the_probes_and_the_pages_own_files(guarded):
    for path in ("/healthz", "/readyz", "/", "/static/main.js", "/docs", "/openapi.json"):
        assert guarded.get(path).status_code == 200
    for path in (LIST, "/metrics", "/v1/nowhere"):
        for headers in ({}, {"authorization": "Bearer wrong"}, {"x-esperson-token": "é".encode()}):
            assert outcome(guarded.get(path, headers=headers)) == (401, "bad_token")
    for headers in ({"authorization": f"bearer {guarded.token}"}, {"x-esperson-token": guarded.token}):
        assert guarded.get(LIST, headers=headers | {"host": "people.example"}).status_code == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:8000"}, 200),
        ({"host": "[::1]:8000"}, 200),
        ({"host": "rebound.example:8000", "sec-fetch-site": "same-origin"}, 403),
        ({"host": "127.0.0.1.example"}, 403),
        ({"host": "localhost:8000", "origin": "http://localhost:8000"}, 200),
        ({"host": "localhost:8000", "origin": "http://localhost:3000"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
        ({"sec-fetch-site": "same-site"}, 403),
    ],
)
def test_other_sites_are_refused(service, headers, status):
    assert service.get(LIST, headers=headers).status_code == status


def test_a_link_from_another_site_opens_the_page_but_a_form_cannot_post(service):
    assert service.get("/", headers={"sec-fetch-site": "cross-site"}).status_code == 200
    form = service.post(f"{LIST}/served/pages", content='[{"text": "A"}]', headers={"content-type": "text/plain"})
    assert outcome(form) == (415, "bad_media_type")


def test_large_requests_and_batches_are_refused(guarded):
    headers = {"x-esperson-token": guarded.token, "content-type": "application/json"}
    for path in ("pages", "records", "link", "_search?name=A"):
        for content in (b" " * 2001, iter([b" " * 1000] * 3)):
            response = guarded.post(f"{LIST}/served/{path}", content=content, headers=headers)
            assert response.status_code == 413 and "ESPERSON_LIMIT_REQUEST_BYTES" in response.text
    responses = [guarded.post(f"{LIST}/served/link", json=["..."] * count, headers=headers) for count in (3, 4)]
    assert [each.status_code for each in responses] == [200, 413]
    assert "ESPERSON_LIMIT_BATCH" in responses[1].text


def test_it_will_not_start_in_the_open_or_on_a_taken_port(cli):
    assert "ESPERSON_TOKEN" in cli("serve", "--host", "0.0.0.0", status=2, ESPERSON_TOKEN="").stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in cli("serve", "--port", taken.getsockname()[1], status=1).stderr


def test_without_its_cluster_it_is_alive_but_not_ready(environment):
    port = free_port()
    with serving(environment, ESPERSON_URL=f"http://127.0.0.1:{port}") as alone:
        assert alone.get("/healthz").status_code == 200
        assert outcome(ready := alone.get("/readyz")) == outcome(alone.get(LIST)) == (503, "engine_failed")
        assert str(port) not in ready.text
