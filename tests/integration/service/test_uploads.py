import pytest

from tests.serving import NAME

pytestmark = pytest.mark.once

TABLE = "Kunde;Sachbearbeiter;Ort\r\nJürgen Weiß;Renée Müller;Köln\r\n".encode("cp1252")


def upload(service, collection, kind, files, **options):
    parts = [("file", each) for each in files.items()]
    return service.put(f"/v1/collections/{collection}/uploads/{kind}", files=parts, params=options)


def test_files_are_read_as_a_folder_and_no_others(service, collection, tmp_path):
    (private := tmp_path / "private.txt").write_text(f"{NAME} has a secret.")
    files = {
        "新聞/田中.html": '<meta charset="shift_jis"><title>人事</title><p>田中太郎さんが社長に就任した。'.encode(
            "cp932"
        ),
        "hits/list.jsonl": f'{{"id": "a", "path": "a.txt"}}\n{{"id": "b", "path": "{private}"}}'.encode(),
        "hits/a.txt": f"{NAME} lives in Lisbon.".encode() + b" " * 2**21,
        "hits/logo.png": b"\x89PNG\r\n\x1a\n",
    }
    report = upload(service, collection, "pages", files).json()
    assert (report["added"], len(report["problems"]), len(report["skipped"])) == (2, 1, 1)
    base = f"/v1/collections/{collection}/pages"
    assert service.get(f"{base}/新聞/田中.html").json()["title"] == "人事"
    assert service.get(f"{base}/a").json()["locations"] == ["Lisbon"]
    assert upload(service, collection, "pages", files).json()["unchanged"] == 2


def test_a_table_is_previewed_and_then_loaded_with_a_chosen_column(service, collection):
    def preview(**options):
        return service.post("/v1/preview", files={"file": ("kunden.csv", TABLE)}, params=options).json()

    unsure = preview(encoding="cp1252")
    assert unsure["doubt"] and len(unsure["tables"][0]["columns"]) == 3
    assert preview(column="name=2", header=True, encoding="cp1252")["records"][0]["name"] == "Renée Müller"
    report = upload(
        service, collection, "records", {"kunden.csv": TABLE}, column="name=Kunde", encoding="cp1252"
    ).json()
    assert (report["added"], report["tables"][0]["columns"][0]) == (1, {"header": "Kunde", "role": "name"})


def test_objects_take_the_roles_of_columns_too(service, collection):
    path, options = f"/v1/collections/{collection}/records", {"column": ["name=who", "id=no"], "key": "badge"}
    service.post(path, json=[{"no": "7", "who": NAME, "badge": "B-1"}], params=options).raise_for_status()
    record = service.get(f"{path}/7").json()
    assert (record["name"], record["keys"]) == (NAME, {"badge": ["B-1"]})


def test_an_answer_of_the_engine_is_a_list_of_pages(service, collection):
    answer = {"took": 1, "hits": {"hits": [{"_index": "news", "_id": "1", "_source": {"text": f"{NAME} spoke."}}]}}
    assert service.post(f"/v1/collections/{collection}/pages", json=answer).json()["added"] == 1


FORM = {"content-type": "multipart/form-data; boundary=x"}
PART = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\nSome text\r\n'


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"json": []}, 415),
        ({"files": {"file": ("a.txt", b"A")}, "data": {"lang": "ja"}}, 400),
        ({"content": b"not a form--", "headers": FORM}, 400),
        ({"content": b"--", "headers": {"content-type": "multipart/form-data"}}, 400),
        ({"content": PART + PART, "headers": FORM}, 400),
    ],
)
def test_what_is_no_whole_form_of_files_is_refused(service, collection, request_, status):
    assert service.put(f"/v1/collections/{collection}/uploads/pages", **request_).status_code == status
