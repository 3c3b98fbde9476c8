"""Tables as address books, CRMs and watch lists write them. Everyone here is invented."""

import io

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.tables.records import RecordReader
from esperson.values import File, Problem, Record

PEOPLE = [["id", "name", "city", "Badge"], [1, "Ida Brandt", "Cork", "B-100"], [2, "Bo Ray", "Bray", "B-200"]]


def read(content, **options):
    reader = RecordReader(Limits(), **options)
    return list(reader.files([File("t", content.encode() if isinstance(content, str) else content)])), reader


def names(content, **options):
    return [item.where if isinstance(item, Problem) else item.name for item in read(content, **options)[0]]


def workbook(edit=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    edit(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "columns",
    [
        # Google
        "First Name=first_name,Last Name=last_name,Phonetic Last Name=last_reading,Organization Name=organisation,"
        "Organization Title,Address 1 - Label=label,"
        "E-mail 1 - Label=label,E-mail 1 - Value=email,Phone 2 - Value=phone,Website 1 - Value=url",
        # Outlook
        "Title,First Name=first_name,Last Name=last_name,Suffix=suffix,Company=organisation,Assistant's Phone,"
        "Business Fax,Home Phone 2=phone,Company Main Phone,E-mail 2 Address=email,Manager's Name,Government ID Number",
        # Salesforce
        "Account ID,Contact ID=id,FirstName=first_name,LastName=last_name,Account Name=organisation,MobilePhone=phone",
        "Account ID=id,Account Name=name,Account Owner,Parent Account ID,Website=url",
        # HubSpot and Pipedrive
        "Record ID=id,First Name=first_name,Last Name=last_name,Contact owner,Associated Company=organisation",
        "Person - ID=id,Person - Name=name,Person - Organization=organisation,Person - Email - Work=email",
        "会員No.=id,氏名（漢字）=name,氏名（カナ）=reading,会社名=organisation,会社名カナ,自宅電話=phone,郵便番号",
        "取引先コード=id,取引先名=name,取引先名カナ=reading,電話番号1=phone",
        "姓=last_name,名=first_name,姓(カナ)=last_reading,名(カナ)=first_reading,勤務先=organisation",
        "Member #=id,Member=name,Organisation=organisation",
        "Landlord Ref=id,Landlord Name=name,Street Name,Order No",
        "No,Name=name,Contact Surname,Contact No=phone,Zip Code",
        "Emergency Contact Name,Patient Name=name,Company ID,Company=organisation",
        "Customer ID,Employee Name=name,Employee ID=id",
    ],
)
def test_each_column_gets_its_role(columns):
    wanted = [(header, role or "context") for header, _, role in (each.partition("=") for each in columns.split(","))]
    rows = [[header for header, _ in wanted], *([f"{row}{chr(97 + n)}" for n in range(len(wanted))] for row in "xy")]
    (table,) = read("".join(",".join(row) + "\n" for row in rows))[1].tables
    assert [(column.header, column.role) for column in table.columns] == wanted


@pytest.mark.parametrize(
    ("table", "wanted"),
    [
        ("Name,Kind,Reach by\nIda,Contact,Post\nCrumbs,Company,Phone\n", ["Ida", "Crumbs"]),
        (",Name,Kind,Reach by\n0,Ida,Contact,Post\n1,Crumbs,Company,Phone\n", ["Ida", "Crumbs"]),
        ("Contact\n\nName\nIda\n", ["Ida"]),
        ("Name,Spring list\nNo,Name,Town\n1,Ida,Cork\n", ["Ida"]),
        ("Given Name,Surname,Suffix,Company\nIda,Brandt,Jr.,Acme\n,,,Crumbs\n", ["Ida Brandt Jr.", "Crumbs"]),
        ("first name,middle name,last name\nIda,NULL,-0-\nJO,,NULL\n", ["Ida", "JO NULL"]),
        ("名字,名前\n林,林太郎\n原,恵\n東,京子\n", ["林 林太郎", "原 恵", "東 京子"]),
        ("姓,名前\n林,林太郎\n原,原恵\n東,東京子\n", ["林太郎", "原恵", "東京子"]),
        ("Company,Contact\nCrumbs,021 555 0100\n", ["Crumbs"]),
        ("Name (Last, First);Town\nBrandt, Ida;Cork\n", ["Brandt, Ida"]),
    ],
)
def test_the_right_row_heads_the_table_and_the_right_cells_name_it(table, wanted):
    assert names(table) == wanted


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("Client Name,Contact Name\nCrumbs,Ida\n", 'name="Client Name" or --column name="Contact Name"'),
        ("Landlord Name,Company\nIda,Crumbs\n", "'Landlord Name', 'Company'"),
        ("Who,Kind,Via\nIda,Person,Post\nCrumbs,Company,Email\n", "'Who', 'Kind', 'Via'"),
        ("Ida Brandt,Customer,Cork\nBo Ray,Partner,Bray\n", "column's number"),
        ("Crumbs,Company,Email\nIda,Person,Post\n", "column's number"),
        ("7,Ida Brandt\n8,Bo Ray\n", "no header.*2 is 'Ida Brandt'"),
    ],
)
def test_doubt_about_the_name_stops_the_load_and_names_the_choices(table, message):
    with pytest.raises(InputError, match=message):
        read(table)


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ('7,"Ida",-0- \r\n8,"Bo",-0- \r\n\x1a', {}),
        ("Customer;Ida;Email\nPartner;Bo;Post\n", {}),
        ("Cork,Ida,unknown\nBray,Bo,1970\n", {}),
        ("Member,Ida,Second\nMember,Bo,First\n", {}),
        ("code,who\n7,Ida\n8,Bo\n", {}),
        ("town,name\nCork,Ida\nBray,Bo\n", {}),
        ("town,who\nCork,Ida\nBray,Bo\n", {"header": True}),
        (workbook(list=[[7, "Ida"], [8, "Bo"]]), {}),
    ],
    ids=range(8),
)
def test_a_column_by_its_number_loses_no_row_and_adds_none(table, options):
    assert names(table, columns={"name": 2}, **options) == ["Ida", "Bo"]


def test_marks_for_nothing_and_several_values():
    (record,), _ = read(
        "ent_num,name,Title,Phone 1 - Value,Birthday\n7,Ida,-0- ,021 555 0100 ::: 021 555 0101,0/0/00\n"
    )
    assert record == Record("7", "Ida", keys={"phone": ("021 555 0100", "021 555 0101")})


@given(st.integers(len("id,name,city\n1,Ida,Cork\n") + 1, len('id,name,city\n1,Ida,Cork\n2,"Ray, Bo"')))
def test_a_file_cut_before_its_last_cell_is_reported(size):
    assert names('id,name,city\n1,Ida,Cork\n2,"Ray, Bo",Bray\n'[:size]) == ["Ida", "t:3"]


@pytest.mark.parametrize(
    ("code", "shown"),
    [("00000", "00007"), ('"C-"000', "C-007"), (r"000\-00;@", "000-07"), ("0.00", "7"), ("#,##0", "7"), ("0", "7")],
)
def test_a_number_is_read_as_excel_shows_it(code, shown):
    def edit(book):
        book["list"]["B3"].number_format = code

    (record,), _ = read(workbook(edit, list=[[], [None, "id", "name"], [None, 7, "Ida"]]))
    assert record.id == shown


@pytest.mark.parametrize(
    "dictionary",
    [
        [["Name", "Type", "Description"], ["id", "number", "The key"], ["name", "text", "Who"], ["city", "text", ""]],
        [["Field", "Meaning"], ["id", "The key"], ["name", "Full name"], ["city", "Town"], ["Badge", "On the door"]],
        [["Totals"], ["city", "count"], ["Cork", 1], ["Bray", 1]],
    ],
)
def test_a_sheet_about_the_data_is_skipped_and_named(dictionary):
    records, reader = read(workbook(about=dictionary, people=PEOPLE))
    assert [record.name for record in records] == ["Ida Brandt", "Bo Ray"]
    assert [each.where for each in reader.skipped] == ["t[about]"]


def test_no_sheet_of_records_is_dropped():
    book = workbook(one=PEOPLE, two=[["id", "Client"], [3, "Cy"]], three=[["id", "Wer", "city"], [4, "Dee", "Cobh"]])
    assert names(book, keys=["Badge"]) == ["Ida Brandt", "Bo Ray", "Cy", "t[three]"]
    assert names(book, columns={"name": "Wer"}) == ["Ida Brandt", "Bo Ray", "Cy", "Dee"]
    assert names(book, sheets=["TWO"]) == ["Cy"]
    with pytest.raises(InputError, match="no column 'Pass'"):
        read(book, keys=["Pass"])


def test_choices_apply_to_dictionaries():
    reader = RecordReader(Limits(), columns={"id": "k", "name": "who"}, keys=["badge"])
    assert reader.from_json({"k": 7, "who": "Ida", "badge": "B-1"}) == Record("7", "Ida", keys={"badge": ("B-1",)})


def test_a_data_frame():
    frame = pd.DataFrame(
        {
            "Customer No": [7.0, 8.0],
            "name": ["Ida", "Bo"],
            "aliases": [["I. B.", "Idy"], None],
            "born": pd.to_datetime(["1970-03-04", None]),
            "floor": pd.array([None, 3], "Int64"),
        }
    )
    assert list(RecordReader(Limits()).frame(frame.set_index("Customer No"))) == [
        Record("7", "Ida", ("I. B.", "Idy"), columns={"born": "1970-03-04"}),
        Record("8", "Bo", columns={"floor": "3"}),
    ]


def test_only_some_roles_take_several_columns():
    (record,), _ = read("id,name,a,b,notes\n7,Ida,1,2,x\n", columns={"phone": ["a", 4], "context": ["id", "notes"]})
    assert (record.keys, record.columns) == ({"phone": ("1", "2")}, {"id": "7", "notes": "x"})
    with pytest.raises(InputError, match="Only one column"):
        read("a,b\n", columns={"name": ["a", "b"]})
