"""Users' files, from the command line to the hits."""

import json

import pandas as pd
import pytest

from esperson import File, Filters
from esperson.errors import InputError
from tests.documents import PICTURE, pdf

pytestmark = pytest.mark.once


def test_a_page_that_swells_when_normalised_is_indexed(esperson, collection):
    text = "\n".join(f"森川一郎は東京の医師です{number}。" + "ﷺ㌖" * 400 for number in range(6))
    report = esperson.index({"id": "1", "text": text}, collection=collection, language="ja")
    assert (report.written, report.problems) == (1, [])
    assert esperson.search("森川一郎", collection=collection).total == 1


def hits(found):
    return {hit.id: hit for group in found.groups for hit in group.hits}


def test_a_crawled_page_is_found_by_the_date_and_site_in_its_markup(esperson, collection):
    head = '<link rel=canonical href="https://news.example/a"><meta name=date content={}-03-04>'
    pages = [File(f"{year}.html", f"{head.format(year)}<p>Ida Brandt, {year}".encode()) for year in (2011, 2021)]
    assert esperson.index(pages, collection=collection).added == 2
    found = esperson.search("Ida Brandt", collection=collection, filters=Filters(site="news.example", since="2020"))
    assert list(hits(found)) == ["2021.html"]


def test_a_hit_in_a_pdf_says_its_page(esperson, collection):
    filler = ["\n".join(f"Item {page}.{line} was discussed at length." for line in range(50)) for page in range(30)]
    files = {
        "one.pdf": pdf("Ida Brandt is a vet."),
        "gaps.pdf": pdf("Agenda", "", PICTURE, "Agenda\nIda Brandt spoke.", "Ida Brandt left."),
        "long.pdf": pdf(*filler, "The board met on Monday and gave its thanks to Ida\nBrandt, who retires."),
        "note.txt": b"Ida Brandt called.",
    }
    esperson.index([File(*each) for each in files.items()], collection=collection)
    found = hits(esperson.search("Ida Brandt", collection=collection))
    assert [found[name].page_number for name in files] == [1, 4, 31, None]


def test_a_data_frame_of_pages(esperson, collection):
    frame = pd.DataFrame({"text": ["Ida Brandt", "Ida Brandt sang"], "date": pd.to_datetime(["2021-03-04", None])})
    esperson.index(frame.rename_axis("id"), collection=collection)
    found = hits(esperson.search("Ida Brandt", collection=collection))
    assert {id_: hit.date for id_, hit in found.items()} == {"0": "2021-03-04", "1": None}


def test_a_folder_is_accounted_for_and_takes_an_encoding(cli, collection, tmp_path):
    files = {"a.txt": "ささきはなさん".encode("cp932"), "b.txt": "Zoë".encode(), "c.png": b"\0", "d.pdf": pdf(PICTURE)}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    report = json.loads(cli("index", tmp_path, "-c", collection, "--encoding", "sjis", "--json", status=1).stdout)
    assert report["written"] == 2
    assert [each["where"][-5:] for each in (*report["skipped"], *report["problems"])] == ["c.png", "d.pdf"]


def test_a_table_that_is_cut_off_replaces_nothing(esperson, collection):
    table = b"Customer No,name,city\n1,Ida Brandt,Cork\n2,Bo Ray,Bray\n"
    esperson.load_records(File("a.csv", table), collection=collection)
    with pytest.raises(InputError, match="cut short"):
        esperson.load_records(File("a.csv", table[:-10]), collection=collection, replace=True)
    assert esperson.record("2", collection=collection).name == "Bo Ray"


def test_a_misspelt_choice_for_dictionaries_is_an_error(esperson, collection):
    with pytest.raises(InputError, match="no column 'bdage'"):
        esperson.load_records([{"name": "Ida", "badge": "B-1"}], collection=collection, keys=["bdage"], replace=True)
