import csv
import gzip
import io
import json
from dataclasses import asdict
from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.tables.records import RecordReader, read_records
from esperson.values import Record

TABLE = [
    ["id", "name", "aliases", "phone", "description", "city"],
    ["007", "José Müller", "Pepe|Müller, J.", "0273271111", "Chemist;\nretired", "Zürich"],
    ["8", "Ann Lee", "", "", "", ""],
]
RECORDS = [
    Record(
        "007",
        "José Müller",
        aliases=("Pepe", "Müller, J."),
        description="Chemist;\nretired",
        keys={"phone": ("0273271111",)},
        columns={"city": "Zürich"},
    ),
    Record("8", "Ann Lee"),
]


def delimited(rows, delimiter=","):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(*contents, **options):
        files = [tmp_path / f"table{number}" for number in range(len(contents))]
        for file, content in zip(files, contents, strict=True):
            file.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(RecordReader(Limits(), **options).files(files))

    return read


CSV = delimited(TABLE)
SAVED = {
    "clean": CSV,
    **{encoding: CSV.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")},
    **{f"delimiter {delimiter!r}": delimited(TABLE, delimiter) for delimiter in ";\t|"},
    "CRLF": CSV.replace("\n", "\r\n"),
    "CR": CSV.replace("\n", "\r"),
    "gzip": gzip.compress(CSV.encode()),
    "title": "Customers, by name\nCompany,Acme\n\n" + CSV,
    "sep line": "sep=;\n" + delimited(TABLE, ";"),
    "empty rows": delimited([[], TABLE[0], [""] * 6, TABLE[1], [], TABLE[2], [" "]]),
    "header spelling": CSV.replace("id,name,aliases,phone", " ID , Full_Name,ALIASES,Phone Number"),
    "header repeated": delimited([*TABLE[:2], TABLE[0], TABLE[2]]),
    "short and long rows": delimited([TABLE[0], [*TABLE[1], "", ""], TABLE[2][:2]]),
    "placeholders": delimited([*TABLE[:2], ["8", "Ann\xa0Lee", "N/A", "-"]]),
    "zeros guarded": CSV.replace("007", '="007"'),
    "Excel": workbook(notes=[["Read me"]], people=[[], [None, "Staff"], *([None, *row] for row in TABLE)]),
    "Excel sheets": workbook(one=TABLE[:2], two=[TABLE[0], [8, "Ann Lee"]]),
    "JSON Lines": "\n".join(json.dumps(dict(zip(TABLE[0], row, strict=True))) for row in TABLE[1:]),
    "JSON of records": json.dumps([asdict(record) for record in RECORDS]),
}


@pytest.mark.parametrize("form", SAVED)
def test_tables_as_people_save_them(read, form):
    assert read(SAVED[form]) == RECORDS


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "euc_jp"])
def test_japanese_headers(read, encoding):
    table = "会員番号,姓,名,セイ,メイ,ＴＥＬ,会社名\n01,田中,太郎,タナカ,タロウ,03-1234-5678,さくら商事\n"
    assert read(table.encode(encoding)) == [
        Record(
            "01", "田中 太郎", (), ("タナカ タロウ",), "", None, {"phone": ("03-1234-5678",)}, {"会社名": "さくら商事"}
        )
    ]


@pytest.mark.parametrize(
    ("table", "name"),
    [
        ("Last name,First name,Middle name\nLee,Ann,B.", "Ann B. Lee"),
        ("name,surname\nAnn,Lee", "Ann Lee"),
        ("name,surname\nAnn,An", "Ann An"),
        ("name,surname\nAnn Lee,Lee", "Ann Lee"),
        ("company,name\nAcme,Ann Lee", "Ann Lee"),
        ("店名,住所\nさくら,港区", "さくら"),
        ("name\nLee, Ann", "Lee, Ann"),
    ],
)
def test_where_the_name_comes_from(read, table, name):
    assert [record.name for record in read(table)] == [name]


def test_chosen_columns_and_keys(read):
    table = "Code,Who,name,Tax No,Phone 1,Phone 2\n1,Ann Lee,old,0042,03/1234/5678,415 555 0100 / 415 555 0101"
    assert read(table, columns={"id": "code", "name": "Who"}, keys=["tax no"]) == [
        Record(
            "1",
            "Ann Lee",
            keys={"phone": ("03/1234/5678", "415 555 0100", "415 555 0101"), "tax no": ("0042",)},
            columns={"name": "old"},
        )
    ]


def test_columns_with_the_same_header_or_none_are_kept(read):
    assert read("name,tag,tag,\nAnn,a,b,c")[0].columns == {"tag": "a", "tag (2)": "b", "column 4": "c"}


def test_excel_numbers_dates_and_row_numbers(read):
    rows = [[], ["id", "name", "born"], [123, "Ann", date(1970, 3, 25)], [1234567890123456789, "Bo"]]
    record, problem = read(workbook(staff=rows))
    assert record == Record("123", "Ann", columns={"born": "1970-03-25"})
    assert problem.where.endswith("[staff]:4")
    assert "lost digits" in problem.cause


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2,", "name is missing"),
        (",Bo", "id is missing"),
        ("1,Bo", "earlier row has the id '1'"),
        ("2,Lee, Bo", "3 cells"),
        ('2,"Bo" Lee', "quote"),
        ("1.23457E+15,Bo", "lost digits"),
        ("2," + "a" * 201, "ESPERSON_LIMIT_NAME_CHARACTERS"),
    ],
)
def test_one_bad_row_costs_only_itself(read, row, cause):
    first, problem, last = read(f'Title\nid,name\n1,"Ann\nLee"\n{row}\n3,Cy\n')
    assert (first, last) == (Record("1", "Ann Lee"), Record("3", "Cy"))
    assert problem.where.endswith(":5")
    assert cause in problem.cause


def test_rows_swallowed_by_an_open_quote_are_reported(read):
    assert "Lines 2 to 4" in read('id,name\n1,"Ann\n2,Bo\n3,Cy\n')[0].cause


def test_a_late_row_in_another_encoding_is_reported(read):
    rows = "id,name,note\n" + "".join(f"{number},Zoë Lee,{'a' * 1000}\n" for number in range(1500))
    assert "another encoding" in read(rows.encode() + "x,Zoë Lee,".encode("cp1252"))[-1].cause


def test_ids_are_unique_across_files(read):
    assert "earlier row" in read("id,name\n1,Ann", '{"id": 1, "name": "Bo"}')[1].cause


def test_derived_ids_ignore_order_and_format_and_keep_namesakes(read):
    ann, bo, other_ann = read("name,city\nAnn,Cork\nBo,Cork\nAnn,Cork")
    assert len({ann.id, bo.id, other_ann.id}) == 3
    assert read("city;name\nCork;Bo\nCork;Ann") == [bo, ann]
    assert RecordReader(Limits()).from_json({"name": "Ann", "city": "Cork"}) == ann


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "empty"),
        ("code;who\n1;Ann", {}, "No column holds names.*'code', 'who'"),
        (CSV, {"columns": {"name": "who"}}, "no column 'who'"),
        (CSV, {"columns": {"nmae": "city"}}, "role 'nmae'"),
        ('{"name": "Ann"}', {"keys": ["tax"]}, "no column 'tax'"),
        (workbook(one=[["code", "who"]]), {}, "No column holds names"),
        (workbook(one=TABLE)[:-100], {}, "workbook cannot be read"),
        (gzip.compress(CSV.encode())[:-10], {}, "cut short"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_read_whole_raises(read, content, options, message):
    with pytest.raises(InputError, match=message):
        read(content, **options)


CELLS = st.text("ab é田,;\t|\"'\n", max_size=12).map(str.strip)


@given(st.lists(CELLS, max_size=5), st.sampled_from(",;\t|"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_any_cell_survives_any_delimiter(tmp_path_factory, cells, delimiter, encoding):
    file = tmp_path_factory.getbasetemp() / "cells.csv"
    rows = [["id", "name", "description"], *([number, "Ann", cell] for number, cell in enumerate(cells))]
    file.write_bytes(delimited(rows, delimiter).encode(encoding))
    assert [record.description for record in read_records([file], Limits())] == cells
