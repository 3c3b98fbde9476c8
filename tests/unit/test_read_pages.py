import gzip
import io
import json
from dataclasses import asdict
from pathlib import Path

import brotli
import orjson
import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.pages.files import page_from_json, read_pages
from esperson.values import File, Page, Problem

ROWS = [{"id": "007", "text": "José Müller works in Zürich."}, {"id": 8, "url": "http://example.org/"}]
PAGES = [Page("007", text="José Müller works in Zürich."), Page("8", url="http://example.org/")]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)


def read(*sources, **limits):
    return list(read_pages(sources, Limits(**limits)))


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


SAVED = {
    "plain.jsonl": LINES,
    "no-suffix": LINES,
    "zipped.jsonl.gz": gzip.compress(LINES.encode()),
    "windows.jsonl": LINES.replace("\n", "\r\n\r\n").encode("utf-16"),
    "western.jsonl": LINES.encode("cp1252"),
    "joined.jsonl": "".join("\ufeff" + line for line in LINES.splitlines(keepends=True)),
    "array.json": json.dumps(ROWS),
    "indented.json": json.dumps(ROWS, indent=2),
    "objects.json": "\n".join(json.dumps(row, indent=2) for row in ROWS),
}


@pytest.mark.parametrize("name", SAVED)
def test_json_as_people_save_it(tmp_path, name):
    assert read(save(tmp_path / name, SAVED[name])) == PAGES


def test_stdin(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(LINES.encode())))
    assert read(Path("-")) == PAGES


def test_an_array_on_one_line_streams_whatever_its_size(tmp_path):
    rows = [{"id": str(number), "text": "é" * 301} for number in range(3000)]
    pages = read(save(tmp_path / "a.json", json.dumps(rows)), page_bytes=1000)
    assert pages == [Page(**row) for row in rows]


def test_an_array_that_is_cut_short_is_reported(tmp_path):
    *pages, problem = read(save(tmp_path / "a.json", json.dumps(ROWS)[:-1]))
    assert pages == PAGES
    assert "cut short" in problem.cause


def test_a_gzip_file_that_is_cut_short_is_reported(tmp_path):
    assert "cut short" in read(save(tmp_path / "a.jsonl.gz", gzip.compress(LINES.encode())[:-12]))[-1].cause


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": ', "not valid JSON"),
        ('"Ann"', "JSON object"),
        ('{"id": "1"}', "empty"),
        ('{"text": ["Ann"]}', '"text" is not a string'),
        ('{"text": "Ann", "meta": 3}', '"meta"'),
        ('{"text": "Ann", "date": "01/02/2024"}', "ambiguous"),
        ('{"path": "gone.html"}', "gone.html: There is no such file"),
        (json.dumps({"id": "あ" * 171, "text": "Ann"}), "512 bytes"),
        (json.dumps({"text": "a" * 1001}), "ESPERSON_LIMIT_PAGE_BYTES=1000"),
    ],
)
def test_one_bad_row_costs_only_itself(tmp_path, line, cause):
    file = save(tmp_path / "a.jsonl", LINES.replace("\n", f"\n{line}\n", 1))
    first, problem, last = read(file, page_bytes=1000)
    assert [first, last] == PAGES
    assert problem.where == f"{file}:2"
    assert cause in problem.cause


def test_a_missing_source_raises_before_anything_is_read(tmp_path):
    with pytest.raises(InputError, match=r"gone\.html"):
        read_pages([save(tmp_path / "a.txt", "Ann"), tmp_path / "gone.html"], Limits())


def test_ids_of_files_ignore_the_spelling_of_the_path(tmp_path, monkeypatch):
    for folder in "ab":
        save(tmp_path / folder / "index.html", "<p>Ann")
    first, second = read(tmp_path)
    monkeypatch.chdir(tmp_path / "b")
    assert first.id != second.id
    assert read(Path("../a/index.html"), Path(), Path("index.html")) == [first, second]


def test_a_folder_gives_each_page_once(tmp_path):
    save(tmp_path / "hits.jsonl", r'{"id": "0", "path": "a\\0.html"}')
    save(tmp_path / "a/0.html", b"<p>Zo\xeb")
    save(tmp_path / "a/loose.txt", "Bo")
    save(tmp_path / "a/view.php", "<html>Cy")
    for other in ("a/site.css", ".git/HEAD", "a/._0.html", "labels.json", "people.csv"):
        save(tmp_path / other, '{"people": []}')
    (tmp_path / "a/loop").symlink_to(tmp_path)
    assert [page.html or page.text for page in read(tmp_path)] == [b"<p>Zo\xeb", "Bo", b"<html>Cy"]


def test_what_a_folder_cannot_give_is_reported(tmp_path):
    assert "no HTML" in read(tmp_path)[0].cause
    save(tmp_path / "cv.doc", "x")
    (tmp_path / "gone.html").symlink_to(tmp_path / "nowhere")
    assert [Path(problem.where).name for problem in read(tmp_path)] == ["cv.doc", "gone.html"]


def test_a_list_reaches_only_pages_outside_its_folder(tmp_path):
    save(tmp_path / "a.html", "<p>Ann")
    save(tmp_path / "private", "Not a page")
    page, problem = read(save(tmp_path / "lists/a.jsonl", '{"path": "../a.html"}\n{"path": "../private"}'))
    assert page.html == b"<p>Ann"
    assert "Outside" in problem.cause


def archive(responses, zipped):
    file = io.BytesIO()
    writer = WARCWriter(file, gzip=zipped)
    for name, status, headers, body in responses:
        record = writer.create_warc_record(
            f"http://example.org/{name}",
            "response",
            io.BytesIO(body),
            len(body),
            http_headers=StatusAndHeaders(status, list(headers.items()), protocol="HTTP/1.1"),
            warc_headers_dict={"WARC-Date": "2024-03-04T10:30:00Z"},
        )
        writer.write_record(record)
    return file.getvalue()


@pytest.mark.parametrize("name", ["a.warc", "a.warc.gz"])
def test_warc(tmp_path, name):
    html = {"Content-Type": "text/html; charset=utf-8"}
    responses = [
        ("a", "200 OK", html | {"Content-Encoding": "gzip"}, gzip.compress(b"<p>Ann")),
        ("gone", "404 Not Found", html, b"<p>Sorry"),
        ("logo", "200 OK", {"Content-Type": "image/png"}, b"\x89PNG"),
        ("big", "200 OK", html, b"a" * 2000),
        ("b", "200 OK", {"Content-Type": "text/plain"}, b"Bo"),
    ]
    ann, big, bo = read(save(tmp_path / name, archive(responses, name.endswith("gz"))), page_bytes=1000)
    assert ann == Page(
        "http://example.org/a", "http://example.org/a", html="<p>Ann", captured="2024-03-04T10:30:00+00:00"
    )
    assert big.where.endswith("record 4")
    assert bo.text == "Bo"


def test_a_warc_that_is_cut_anywhere_gives_no_partial_page(tmp_path):
    whole = archive([("a", "200 OK", {"Content-Type": "text/html"}, b"<p>Ann Lee")], zipped=False)
    for size in range(1, len(whole.rstrip())):
        assert [type(item) for item in read(save(tmp_path / "a.warc", whole[:size]))] == [Problem], whole[:size]


def test_a_warc_record_of_the_wrong_length_is_reported(tmp_path):
    whole = archive([(name, "200 OK", {}, f"<p>{name}".encode()) for name in ("Ann", "Bo")], zipped=False)
    problem, page = read(save(tmp_path / "a.warc", whole.replace(b"<p>Ann", b"<p>Ann Lee")))
    assert "not as long" in problem.cause
    assert page.html == b"<p>Bo"


def test_ids_come_from_the_url_or_else_the_content():
    def id_of(**fields):
        return page_from_json(fields, Limits()).id

    long_url = "http://example.org/" + "あ" * 300
    assert id_of(url="http://example.org/a", text="Ann") == "http://example.org/a"
    assert id_of(text="Ann") == id_of(text="Ann") != id_of(title="Ann")
    assert id_of(url=long_url) != id_of(url=long_url + "b")
    assert len(id_of(url=long_url).encode()) <= 512


def test_other_fields_are_kept():
    page = page_from_json({"ID": 1.0, "Content": "Ann", "rank": 2, "meta": {"site": "a"}}, Limits())
    assert page == Page("1", text="Ann", meta={"rank": 2, "site": "a"})


def test_a_request_cannot_name_a_file():
    with pytest.raises(InputError, match="only accepted in files"):
        page_from_json({"text": "Ann", "Path": "a.html"}, Limits())


STRINGS = st.text(st.characters() | st.just("\ud83d"))
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | STRINGS,
    lambda inner: st.lists(inner) | st.dictionaries(STRINGS, inner),
    max_leaves=5,
)


@given(STRINGS, st.dictionaries(STRINGS, VALUES, max_size=3))
def test_every_page_can_be_written_as_json(text, meta):
    page = page_from_json({"text": f"Ann{text}", "meta": meta}, Limits())
    assert orjson.loads(orjson.dumps(asdict(page))) == asdict(page)


def test_a_folder_accounts_for_every_file(tmp_path):
    files = {
        "a.txt": "Ann",
        "b.png": b"\x89PNG\0",
        "c.csv": "a,b",
        "d.json": '{"x": 1}',
        ".e": "",
        "f": b"\0\1",
        "g.rtf": "",
    }
    for name, content in files.items():
        save(tmp_path / name, content)
    skipped = []
    page, problem = read_pages([tmp_path], Limits(), skipped=skipped)
    assert sorted(Path(each).name for each in (page.file, problem.where, *(s.where for s in skipped))) == sorted(files)


@pytest.mark.parametrize("name", ["a.md", "a.txt", "a.rst"])
def test_a_text_that_starts_with_a_tag_is_still_text(tmp_path, name):
    text = '<p align="center">Logo</p>\n\nIf a<b then Ann Lee wins.'
    assert read(save(tmp_path / name, text))[0].text == text


@pytest.mark.parametrize(
    ("packing", "pack"), [("br", brotli.compress), ("zstd", zstandard.compress), ("br", bytes), ("identity", bytes)]
)
def test_a_warc_page_is_unpacked_and_decoded_by_its_headers(tmp_path, packing, pack):
    headers = {"Content-Type": 'text/html; Charset="ISO-8859-2"', "Content-Encoding": packing}
    responses = [("a", "200 OK", headers, pack(body)) for body in ("<p>Dvořák".encode("latin2"), b"<p>" * 9000)]
    page, problem = read(save(tmp_path / "a.warc", archive(responses, zipped=False)), page_bytes=1000)
    assert page.html == "<p>Dvořák"
    assert "PAGE_BYTES" in problem.cause


def test_uploads_reach_each_other_and_never_the_disk(tmp_path):
    rows = [{"id": "0", "path": "pages/0.html"}, {"path": str(save(tmp_path / "private.txt", "Bo"))}]
    skipped = []
    files = File("x/pages/0.html", b"<p>Ann"), File("x/hits.json", json.dumps(rows).encode()), File("x/a.png", b"\0")
    page, problem = read_pages(files, Limits(), skipped=skipped)
    assert page == Page("0", html=b"<p>Ann")
    assert "no such file" in problem.cause
    assert [each.where for each in skipped] == ["x/a.png"]


def test_a_search_response_gives_its_hits_in_order(tmp_path):
    hits = [
        {"_id": "b", "_source": {"Title": "Vets", "body": ["Ann", "Lee"], "path": "/x", "date": "01/02/2024"}},
        {"_id": "a", "fields": {"bio.short": ["Bo"], "town": ["Cork"], "age": [7], "@timestamp": ["2024-03-04"]}},
    ]
    assert read(save(tmp_path / "a.json", json.dumps({"took": 1, "hits": {"hits": hits}}))) == [
        Page("b", title="Vets", text="Ann\nLee"),
        Page("a", text="Bo\nCork", date="2024-03-04"),
    ]
