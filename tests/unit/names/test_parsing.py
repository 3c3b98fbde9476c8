import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.errors import InputError
from esperson.names import Name, names_of, parse_name
from esperson.names.search_forms import search_forms
from esperson.text.folding import tokens
from esperson.values import Record

pytestmark = pytest.mark.once

PIECES = [
    "Jr",
    "Dr",
    ",",
    " ",
    " ",
    "x",
    "'",
    "\ud800",
    "van",
    "J.",
    "LLC",
    "(",
    ")",
    "田中",
    "二代目",
    "-",
    "II",
    "Li",
    "ー",
]


@pytest.mark.parametrize(
    ("written", "parts"),
    [
        ("John Smith", "john||smith|"),
        ("  Smith,John Q. ", "john|q|smith|"),
        ("Dr. John Smith, Jr.", "john||smith|jr"),
        ("Smith Jr., John", "john||smith|jr"),
        ("Sen. Ida B. Crane III, PhD", "ida|b|crane|iii"),
        ("Otis Crane, V", "otis||crane|v"),
        ("Crane, Otis V.", "otis|v|crane|"),
        ("Lindqvist JR", "j|r|lindqvist|"),
        ("Lindqvist, M.E.", "m|e|lindqvist|"),
        ("DUPONT Marie", "marie||dupont|"),
        ("Hao WANG", "hao||wang|"),
        ("Mary-Jane O'Brien", "mary jane||obrien|"),
        ("Rosa van der Berg", "rosa||van der berg|"),
        ("RUIZ PARDO, Luis Miguel", "luis|miguel|ruiz pardo|"),
        ('Robert "Bobby" Lee', "robert||lee|"),
        ("Anna Bishop Lee", "anna|bishop|lee|"),
        ("Tom Reed a.k.a. Tiny", "tom||reed|"),
        ("Ольга Орлова", "olga||orlova|"),
        ("Cher", "||cher|"),
        ("田中太郎", "太郎||田中|"),
        ("佐々木 健", "健||佐々木|"),
        ("二代目 中村 勘助", "勘助||中村|2"),
    ],
)
def test_parts_of_a_personal_name(written, parts):
    name = Name.parse(written)
    assert "|".join((*map(" ".join, (name.given, name.middle, name.family)), name.generation)) == parts


@pytest.mark.parametrize(
    ("written", "words", "kind"),
    [
        ("The Tarn Co., Ltd.", "tarn", "organisation"),
        ("Tarn S.A. de C.V.", "tarn", "organisation"),
        ("ЗАО «Полюс»", "polyus", "organisation"),
        ("㈱山川製作所", "山川製作所", "organisation"),
        ("Sia Marlow", "sia marlow", None),
        ("Studio Alias Tokyo", "studio alias tokyo", None),
        ("Limited", "limited", None),
        ("Mercury (planet)", "mercury", None),
        ("Ms Tarn", "tarn", "person"),
    ],
)
def test_legal_forms_and_honorifics_are_no_words_of_a_name(written, words, kind):
    name = parse_name(written)
    assert (" ".join(name.words), name.kind) == (words, kind)


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_can_be_searched_for_or_is_refused(text):
    try:
        forms = search_forms(Name.parse(text))
    except InputError:
        assert not tokens(text)
    else:
        assert forms.phrases or forms.keys


@pytest.mark.parametrize(
    ("record", "others"),
    [
        (Record("1", "Ida Crane", ("Ida Moss", "Red")), ["Ida Moss", "Red Crane"]),
        (Record("1", "Ida Crane (née Moss)"), ["Ida Moss"]),
        (
            Record(
                "1", "RUIZ, Luis", columns={"Remarks": "DOB 1970; a.k.a. 'EL FLACO'; a.k.a. PARDO SOTO, Jose; male"}
            ),
            ["EL FLACO", "PARDO SOTO, Jose"],
        ),
        (
            Record("1", "Ida Crane", description="Also known as Ada Moss or Ida Stone. She sails."),
            ["Ada Moss", "Ida Stone"],
        ),
        (Record("1", "Tarn Foods Ltd", columns={"Notes": "trading as Hill Bakery since 2019"}), ["Hill Bakery"]),
        (Record("1", "山本 花子", columns={"備考": "旧姓：川口"}), ["川口 花子"]),
        (Record("1", "Ida Crane", description="She was formerly Head of Sales at Tarn."), []),
    ],
)
def test_a_records_other_names(record, others):
    assert [alias.text for alias in names_of(record).aliases] == others
