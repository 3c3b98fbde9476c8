import csv

import pytest
from lxml import html
from openpyxl import load_workbook

from esperson.errors import InputError
from tests.clients import NAME, RECORDS, VET, fill

pytestmark = pytest.mark.once

MARKUP, FORMULA = "<script>alert(1)</script>", '=HYPERLINK("https://example.org")'


@pytest.fixture(scope="module")
def reported(esperson):
    collection = fill(esperson, "reported", [*RECORDS, {"id": FORMULA, "name": "田中 太郎"}])
    odd = {"id": "odd", "url": "javascript:alert(1)", "title": MARKUP, "text": f"{FORMULA} {NAME} wrote <b>this</b>."}
    esperson.index([odd], collection=collection)
    esperson.confirm("vet", ["odd"], collection=collection, note=FORMULA, by=MARKUP)
    esperson.reject("nurse", ["smith-1"], collection=collection, note="Too old")
    return collection


def written(esperson, collection, path):
    list(esperson.screen(collection=collection, report=path))
    return path


def test_the_page_is_self_contained_and_keeps_text_as_text(esperson, reported, tmp_path):
    page = html.fromstring(written(esperson, reported, tmp_path / "r.HTML").read_bytes())
    statuses = [row.text_content() for row in page.xpath("//table[@class='summary']//span[contains(@class, 'status')]")]
    assert statuses == ["match", "match", "namesakes only", "no hits", "no hits"]
    assert all(text in page.text_content() for text in (MARKUP, "<b>this</b>", "Too old", "田中 太郎", "sled dogs"))
    assert not page.xpath("//script | //link | //*[@src]")
    assert all(address.startswith(("#", "https://")) for address in page.xpath("//@href"))


def test_a_workbook_has_a_sheet_each_for_records_pages_and_decisions(esperson, reported, tmp_path):
    book = load_workbook(written(esperson, reported, tmp_path / "r.xlsx"))
    rows = {
        sheet.title: [dict(zip(next(sheet.values), row, strict=True)) for row in sheet.values][1:] for sheet in book
    }
    assert {row["record_id"] for row in rows["Summary"]} == {FORMULA, *(each["id"] for each in RECORDS)}
    assert {row["page"] for row in rows["Pages"] if row["record_id"] == "vet"} == VET | {"odd"}
    assert [row["note"] for row in rows["Decisions"]] == [FORMULA, "Too old"]
    assert not any(cell.data_type == "f" for sheet in book for row in sheet.iter_rows() for cell in row)


def test_csv_holds_the_same_rows_and_no_formula(esperson, reported, tmp_path):
    with written(esperson, reported, tmp_path / "r.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["row"] for row in rows] == ["summary"] * 5 + ["page"] * 6 + ["decision"] * 2
    assert not any(cell.startswith("=") for row in rows for cell in row.values())


def test_a_bad_path_fails_first_and_a_stopped_run_keeps_the_old_report(esperson, reported, tmp_path):
    with pytest.raises(InputError, match=r"\.html, \.xlsx or \.csv"):
        esperson.screen(collection=reported, report=tmp_path / "r.pdf")
    with pytest.raises(InputError, match="cannot be written"):
        next(esperson.screen(collection=reported, report=tmp_path / "missing" / "r.csv"))
    (path := tmp_path / "r.csv").write_text("last week")
    run = esperson.screen(collection=reported, report=path)
    next(run)
    run.close()
    assert [each.read_text() for each in tmp_path.iterdir()] == ["last week"]
