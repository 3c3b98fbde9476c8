import json

import pytest

from tests.clients import LATER, NAME, RECORDS, fill

pytestmark = pytest.mark.once


@pytest.fixture
def base(esperson, collection):
    return f"/v1/collections/{fill(esperson, collection)}"


def test_screening_streams_and_only_a_post_is_a_run(service, esperson, collection, base):
    whole = service.get(f"{base}/screen")
    streamed = service.post(f"{base}/screen", headers={"accept": "application/x-ndjson"})
    assert list(map(json.loads, streamed.text.splitlines())) == whole.json()
    assert streamed.headers["x-total-count"] == str(len(RECORDS))
    assert [each["id"] for each in service.get(f"{base}/screen", params={"status": "no hits"}).json()] == ["nobody"]

    esperson.index(LATER, collection=collection)
    news = [service.request(verb, f"{base}/screen", params={"new": True}).json() for verb in ("GET", "POST", "GET")]
    assert [[each["new"] for each in lines] for lines in news] == [[["vet-0"]], [["vet-0"]], []]
    refused = service.get(f"{base}/screen", params={"size": 0}, headers={"accept": "application/x-ndjson"})
    assert refused.status_code == 400

    report = service.get(f"{base}/screen/report", params={"format": "csv", "record": "pilot"})
    assert report.headers["content-disposition"].startswith("attachment") and "Corrigan" in report.text
    assert NAME not in report.text


def test_decisions_are_made_listed_undone_and_imported(service, base):
    made = service.post(f"{base}/reject", json={"record": "vet", "pages": ["vet-1"], "note": "No", "by": "ann"}).json()
    assert service.post(f"{base}/confirm", json={"record": "vet", "pages": ["vet-1"]}).status_code == 409
    assert service.post(f"{base}/merge", json={"name": NAME, "pages": "vet-1"}).status_code == 400
    assert service.post(f"{base}/split", json={"name": NAME, "pages": ["gone"]}).status_code == 404
    assert '"decided":"rejected"' in service.get(f"{base}/search", params={"name": NAME}).text
    assert service.delete(f"{base}/decisions/{made['id']}").json() == made
    assert service.get(f"{base}/decisions").json() == []
    assert service.post(f"{base}/decisions", json=[made]).json()["written"] == 1
    assert service.get(f"{base}/decisions", params={"record": "vet"}).json() == [made]
