import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.features.records.documents import record_document, record_of
from esperson.features.records.entities import add_entities
from esperson.features.records.lookups import close_lookup, wide_lookup
from esperson.features.records.nicknames import nicknames_of
from esperson.features.records.standing import standing_of
from esperson.names import parse_name
from esperson.store import record_queries
from esperson.store.engine import MAX_CLAUSES
from esperson.store.templates import template
from esperson.text.terms import context_in, terms_in
from esperson.values import Record

TEXT = st.lists(
    st.sampled_from([*"abrRSü -.'&()019山田店のバーｶﾞ　", "gh", " the ", "Inc"]) | st.characters(codec="utf-8"),
    max_size=40,
).map("".join)
NAME = TEXT.filter(str.strip)


@given(NAME, st.lists(NAME, max_size=2), TEXT, st.dictionaries(TEXT, TEXT, max_size=2), TEXT)
def test_any_record_fits_the_template_and_can_be_read_back(name, aliases, description, columns, phone):
    record = Record("1", name, tuple(aliases), (), description, None, {"phone": (phone,)}, columns)
    document = orjson.loads(orjson.dumps(record_document(record, None)))
    assert document.keys() <= template("records")["template"]["mappings"]["properties"].keys()
    assert record_of("1", document) == record


@given(NAME)
def test_a_record_is_found_by_its_own_name(name):
    document, lookup = record_document(Record("1", name), None), close_lookup(parse_name(name))
    assert set(lookup.keys) & set(document["name_keys"])


@given(TEXT)
def test_terms_come_in_order_and_a_records_are_among_them(text):
    occurrences = list(terms_in(text))
    assert [end for _, _, end in occurrences] == sorted(end for _, _, end in occurrences)
    assert set(context_in(text).terms) <= {term for term, _, _ in occurrences}


@pytest.mark.parametrize(
    ("one", "other"),
    [("2丁目5番3号", "２－５－３"), ("cardiology", "Cardiologists"), ("ｶﾌｪ", "カフェ"), ("in 1952", "1957年")],
)
def test_spellings_share_a_term(one, other):
    assert set(context_in(one).terms) & {term for term, _, _ in terms_in(other)}


@pytest.mark.parametrize(
    ("name", "description", "nickname"),
    [
        ("George Ruth", 'A slugger, nicknamed "the Bambino" by the press.', "Bambino"),
        ("Robert Lee", 'Robert James "Bobby" Lee (born 1970) is a chef.', "Bobby Lee"),
        ("British Airways", "British Airways (BA) is an airline.", "BA"),
        ("Ann Lee", "She is also known as Mother Ann. She lives in Leeds.", "Mother Ann"),
        ("木村拓哉", "俳優。愛称は「キムタク」。", "キムタク"),
        ("鈴木一朗", "野球選手。愛称はイチロー、安打製造機など。", "安打製造機"),
        ("東寺", "東寺（とうじ）は、京都の寺。", "とうじ"),
        ("はま寿司　観音寺店", "", "はま寿司"),
        ("Rose（ローズ）", "", "ローズ"),
    ],
)
def test_nicknames_are_mined(name, description, nickname):
    assert nickname in nicknames_of(Record("1", name, description=description))


def test_an_owners_initials_are_no_nickname():
    assert nicknames_of(Record("1", "Tiger Stadium", description="Tiger Stadium (LSU) is a stadium.")) == []


def clauses(query):
    ((kind, body),) = query.items()
    if kind == "bool":
        return sum(clauses(each) for part in body.values() for each in (part if isinstance(part, list) else [part]))
    if kind == "match":
        (value,) = body.values()
        return len((value if isinstance(value, str) else value["query"]).split())
    return 1


@pytest.mark.parametrize("name", ["".join(map(chr, range(0x4E00, 0x4EC8))), "バーガー bard " * 18, "ガー bar 山 " * 20])
def test_the_worst_query_is_within_the_clause_limit(name):
    lookup = wide_lookup(close_lookup(parse_name(name)), parse_name(name), in_japanese=True)
    many = tuple(map(str, range(5000)))
    query = record_queries.candidates(lookup._replace(context=many, unique_keys=many), 20)["query"]
    assert clauses(query) <= MAX_CLAUSES


@pytest.mark.parametrize(
    ("record", "is_described", "is_private"),
    [
        (Record("1", "Ann Lee", columns={"birth_year": "1984"}), False, True),
        (Record("1", "Ann Lee", columns={"city": "York"}), False, True),
        (Record("1", "Xolani Mthethwa"), False, True),
        (Record("1", "Ann Lee", description="Ann Lee is a nurse in York, born in 1984."), False, True),
        (Record("1", "Ann Lee", description="Ann Lee is a nurse. " + "She rows on the Ouse. " * 12), True, True),
        (Record("1", "Ann Lee", description="Ann Lee (1736-1784) was a preacher."), True, False),
        (Record("1", "Blue Kettle", columns={"city": "York"}), False, False),
        (Record("1", "Notary", description="A notary is a person who witnesses deeds."), True, False),
    ],
)
def test_who_is_private(record, is_described, is_private):
    assert standing_of(record)[2:] == (is_described, is_private)


def test_a_japanese_description_has_its_entities_without_a_model():
    about = "夏目漱石は松山で教え、のちに朝日新聞社で連載小説を書いた。"
    document = record_document(Record("1", "夏目漱石", description=about), None)
    assert add_entities(document, models=None) is None
    assert [document[field] for field in ("persons", "organisations")] == [["夏目漱石"], ["朝日新聞社"]]
    assert "連載小説" in document["keywords"]
