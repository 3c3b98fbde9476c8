"""A row's facts, and how they compare with a text's. Everyone here is invented."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from esperson.facts import Passage, Reading, compare, contradict, facts_at, facts_of, kind_of
from esperson.facts.addresses import address_value
from esperson.facts.dates import date_value, same_date
from esperson.facts.occupations import lexicon, same_occupation
from esperson.facts.places import gazetteer, same_place
from esperson.facts.stored import page_fields, stored_fields
from esperson.values import Record

seeded = settings(max_examples=150, derandomize=True, deadline=None)


def reading(text, **more):
    name = "森川一郎" if "森川一郎" in text else "Ida Voss"
    return Reading(Passage(text, text.index(name), text.index(name) + len(name), **more))


def check(header, value, *texts, kind=None, **more):
    facts = facts_of(Record("1", "Ida Voss", columns={header: value}))
    readings = [reading(text, page=str(number), **more) for number, text in enumerate(texts)]
    return next(each for each in compare(facts, readings) if each.field == header and kind in (None, each.kind))


@pytest.mark.parametrize(
    ("header", "value", "text", "verdict"),
    [
        ("Job", "Attorney", "Ida Voss, a solicitor, won.", "agrees"),
        ("Job", "doctor", "Ida Voss, a neurologist, won.", "agrees"),
        ("Job", "vet", "Ida Voss runs a veterinary clinic.", "agrees"),
        ("Job", "弁護士", "Ida Voss, a lawyer, won.", "agrees"),
        ("Job", "glazier", "Ida Voss was the best glazier in town.", "agrees"),
        ("Job", "welder", "Ida Voss, a pianist, won.", "conflicts"),
        ("Job", "welder", "Ida Voss, a manager, won.", "unknown"),
        ("Job", "Assistant Director", "Actors and Directors\nIda Voss won.", "unknown"),
        ("country", "USA", "Shipping within the USA is free. Ida Voss won.", "unknown"),
        ("Company Name", "Orla's Boats, Inc.", "Ida Voss works for Orla's Boats.", "agrees"),
        ("employer", "National Institute of Tarn Studies", "Ida Voss, a chemist at NITS, won.", "agrees"),
        ("employer", "Quillon Freight", "Quillon lost its case, and Ida Voss left.", "agrees"),
        ("employer", "Northern Power", "Ida Voss wrote Power Tools for Beginners.", "unknown"),
        ("employer", "Self-employed", "Ida Voss works for Orla Ltd.", None),
        ("employer", "Leeds Hospital", "Ida Voss works for Leeds University.", "conflicts"),
        ("勤務先", "株式会社ミナト電機", "ミナト電機の森川一郎氏は語る。", "agrees"),
        ("State", "co", "Ida Voss of Denver won.", "agrees"),
        ("city", "Portland, Maine", "Ida Voss of Portland, Oregon won.", "conflicts"),
        ("city", "Tarnby", "The fair in Tarnby was opened by Ida Voss.", "agrees"),
        ("city", "Battle", "Ida Voss won. Battle lines are drawn.", "unknown"),
        ("city", "Tarnby", "Ida Voss of Denver won.", "unknown"),
        ("Country", "DE", "Ida Voss of Munich won.", "agrees"),
        ("都道府県", "神奈川県", "横浜市の会社員、森川一郎さん", "agrees"),
        ("address", "9 north elm street", "Ida Voss, 9 N. Elm St., won.", "agrees"),
        ("住所", "大阪市北区梅田二丁目5番1号", "北区梅田2-5-1の森川一郎さん", "agrees"),
        ("住所", "大阪市北区梅田二丁目5番1号", "北区梅田3丁目の森川一郎さん", "conflicts"),
        ("住所", "大阪市北区梅田二丁目5番1号", "北区梅田3丁目、森川一郎さん", "conflicts"),
        ("address", "7 Third Avenue", "Ida Voss, 7 3rd Ave., won.", "agrees"),
        ("yob", "1972", "Ida Voss wrote Tides (1972).", "unknown"),
        ("yob", "1972", "In 1903, Ida Voss opened a shop.", "conflicts"),
        ("yob", "1972", "In 1999, Ida Voss opened a shop.", "unknown"),
        ("yob", "1972", "In 1903 Ida Voss argued that", "unknown"),
        ("yob", "1972", "Ida Voss wrote of the flood in 1903.", "unknown"),
        ("yob", "1972", "Ida Voss emigrated to Canada in 1951.", "conflicts"),
        ("yob", "1972", "Ida Voss kept bees, and died in 1960.", "conflicts"),
        ("yob", "1972", "Ida Voss said the mayor kept bees and died in 1960.", "unknown"),
        ("yob", "1972", "Ida Voss, an 18th-century painter, won.", "conflicts"),
        ("yob", "1972", "Ida Voss, an 18th-century historian, won.", "unknown"),
        ("yob", "1999", "Ida Voss, who turned 95 last week, won.", "conflicts"),
        ("yob", "1999", "Ida Voss, in her nineties, won.", "conflicts"),
        ("yob", "1972", "森川一郎は、江戸時代後期の絵師。", "conflicts"),
        ("yob", "1972", "森川一郎は江戸時代の研究で知られる。", "unknown"),
        ("yob", "1972", "森川一郎、昭和47年生まれ。", "agrees"),
        ("sex", "F", "Ida Voss, a father of two, won.", "conflicts"),
        ("sex", "F", "The husband of Ida Voss, a father of two, won.", "unknown"),
        ("yob", "1972", "Ida Voss was born on 4 June 1972.", "agrees"),
        ("dateOfBirth", "04/06/1972", "Ida Voss was born on June 4, 1972.", "agrees"),
        ("DOB", "1972-06-04", "Ida Voss\nSome words.\nMore words, and then 4th June 1972.", "agrees"),
        ("Sex", "F", "Mr Ida Voss won.", "conflicts"),
    ],
)
def test_fields_are_compared_by_meaning(header, value, text, verdict):
    facts = facts_of(Record("1", "Ida Voss", columns={header: value}))
    assert next((each.verdict for each in compare(facts, [reading(text)]) if each.field == header), None) == verdict


@pytest.mark.parametrize(
    ("born", "text", "page_date", "rules_out"),
    [
        ("1980", "Ida Voss (1701-1760) was a poet.", None, True),
        ("1980", "Ida Voss died in 1944.", None, True),
        ("1980", "Ida Voss, 93, won.", None, True),
        ("1980", "Ida Voss, 70, won.", "2015-01-01", True),
        ("1980", "Ida Voss won.", "1965-03-01", True),
        ("1980", "Ida Voss, 20, won.", None, False),
        ("1980", "Ida Voss, born in 1981, won.", None, False),
        ("1980-03-14", "Ida Voss, born 15 March 1980, won.", None, False),
        ("1980-01-01", "Ida Voss, born 15 March 1980, won.", None, False),
        ("circa 1980", "Ida Voss, born in 1978, won.", None, False),
        ("1970s", "Ida Voss, born in 1978, won.", None, False),
        ("1980", "Scorers: Ida Voss, 88, Bo Lund, 90.", None, False),
        ("1980", "Ida Voss (whose father was born 1950) won.", None, False),
        ("1980", "Ida Voss - Home\nHer mother came. Mrs Voss was born in 1950.", None, False),
        ("1950; 1980", "Ida Voss, born in 1950, won.", None, False),
    ],
)
def test_only_an_impossible_date_rules_out(born, text, page_date, rules_out):
    assert check("born", born, text, date=page_date).rules_out == rules_out


def test_an_age_counts_from_the_date_of_the_page():
    assert check("born", "1980", "Ida Voss, 30, won.", date="2010-09-01").verdict == "agrees"


def test_a_comparison_has_both_values_and_its_pages():
    found = check("born", "1980", "Ida Voss won.", "Ida Voss died in 1944.")
    assert (found.record, found.text, found.pages, found.quote) == (
        "1980",
        "died 1944",
        ("1",),
        "Ida Voss died in 1944",
    )


def test_one_job_among_several_agrees_but_most_pages_decide_a_birth():
    assert check("job", "nurse", "Ida Voss, a boxer", "Ida Voss, a boxer", "Ida Voss, a nurse").verdict == "agrees"
    found = check("born", "1980", "Ida Voss, born 1950", "Ida Voss, born 1950", "Ida Voss, born 1980")
    assert (found.verdict, found.rules_out) == ("conflicts", False)


def test_rarer_and_nearer_agreements_are_stronger():
    near, far = (f"Ida Voss left.{' And so on.' * count} Quillon Freight fell." for count in (0, 60))
    assert check("employer", "Quillon Freight", near).strength > check("employer", "Quillon Freight", far).strength > 0
    places = [check("place", each, "Ida Voss of Tarnby, Ohio won.").strength for each in ("USA", "Ohio", "Tarnby")]
    assert places == sorted(set(places))


def test_a_site_speaks_for_its_owner():
    assert check("employer", "Quillon University", "Ida Voss", url="https://cs.quillon.example/iv").verdict == "agrees"


def test_a_surname_is_no_occupation():
    facts = facts_of(Record("1", "Ida Baker", columns={"job": "baker"}))
    assert compare(facts, [Reading(Passage("Ida Baker won, and Baker smiled.", 0, 9))])[-1].verdict == "unknown"


def test_a_person_is_no_company():
    facts = facts_of(Record("1", "Ida Voss", columns={"occupation": "nurse"}))
    assert compare(facts, [reading("Ida Voss Ltd was fined.")])[0].rules_out


@pytest.mark.parametrize(
    ("record", "kind"),
    [
        (Record("1", "Ida Voss", description="A porter and cook at Tarn Hospital."), "person"),
        (Record("1", "Ida Voss", description="Ida Voss is a nurse at Tarn University."), "person"),
        (Record("1", "Ida Voss", columns={"Date of birth": "1980"}), "person"),
        (Record("1", "Ida Voss LLC", columns={"City": "York"}), "organisation"),
        (Record("1", "Elm Row Dental", columns={"Category": "Dentist"}), "organisation"),
        (Record("1", "Orla", description="Orla is a state-owned oil and gas firm based in Oslo."), "organisation"),
        (Record("1", "Tarn", description="Tarn is a village in Cumbria."), "place"),
        (Record("1", "光泉寺", description="光泉寺（こうせんじ）は奈良県桜井市にある寺院。"), "place"),
        (Record("1", "Green Door", columns={"City": "York"}), None),
    ],
)  # fmt: skip
def test_the_kind_of_a_record(record, kind):
    assert kind_of(record) == kind


@pytest.mark.parametrize(
    "record",
    [
        Record("1", "Ida Voss", columns={"Spouse DOB": "1950", "born": "1970-01-01"}),
        Record("1", "Ida Voss", columns={"Customer type": "Business"}),
        Record("1", "Ida Voss", description="Wife of Bo Voss (born 1950)."),
        Record("1", "Ida Voss", description="Voss Holdings is a company that she owns."),
    ],
)
def test_a_row_is_not_ruled_out_by_what_is_not_its_own(record):
    assert not any(each.rules_out for each in compare(facts_of(record), [reading("Mrs Ida Voss, born in 1980, won.")]))


def test_watch_list_remarks_are_read():
    remarks = "DOB 02 Nov 1961; alt. DOB 1963; POB Lagos, Nigeria; nationality Ghana; Passport X1 (Ghana); Gender Male."
    facts = facts_of(Record("1", "Bo Lund", columns={"Remarks": remarks}))
    assert [fact.value for fact in facts] == ["person", "1961-11-02", "1963", "nigeria/lagos", "ghana", "male"]
    assert {fact.column for fact in facts} == {"Remarks"}


def test_texts_contradict_by_what_cannot_change():
    def facts(text):
        return facts_at(text, text.index("Ida"), text.index("Ida") + 8)

    assert contradict(facts("Ida Voss, born 1950"), facts("Ida Voss, born 1971"))
    assert contradict(facts("Ida Voss died in 1930"), facts("Ida Voss, born 1971"))
    assert not contradict(facts("Ida Voss, a nurse in York"), facts("Ida Voss, a boxer in Perth"))


def test_stored_fields_have_one_wording():
    text = "Prof. Ida Voss of Tarn College was born 3 May 1950."
    fields = {"occupations": ["professor"], "employers": ["Tarn College"], "born": ["1950-05-03"]}
    assert page_fields(text, [(6, 14)], None) == fields
    assert stored_fields([("place", "9 Elm St, Denver, CO 80202"), ("gender", "F")]) == {"places": ["Denver, Colorado"]}


@seeded
@given(st.dates(date(1927, 1, 2), date(1988, 12, 31)).filter(date(1970, 1, 1).__ne__))
def test_every_spelling_of_a_date_means_that_day(day):
    formats = ("%Y-%m-%d", "%Y/%m/%d 00:00", "%Y%m%d", "%d.%m.%Y", "%m/%d/%Y", "%d %b %Y", "%B %d, %Y", "%d-%b-%y")
    era = f"{day.year - 1925}年{day.month}月{day.day}日"
    for written in (*map(day.strftime, formats), f"昭和{era}", f"S{era}", f"{day.year}年{day.month}月{day.day}日"):
        assert same_date(date_value(written), day.isoformat()) == ("agrees", 1.0, False), written


@seeded
@given(st.integers(1, 9), st.integers(1, 99), st.integers(1, 99))
def test_every_spelling_of_a_block_is_one_address(block, lot, house):
    kanji = "一二三四五六七八九"[block - 1]
    spellings = (f"{block}-{lot}-{house}", f"{kanji}丁目{lot}番{house}号", f"{block}丁目{lot}－{house} 北ビル2F")
    assert {address_value(f"十日町市本町{each}") for each in spellings} == {f"本町#{block}-{lot}-{house}"}


@seeded
@given(st.data())
def test_comparisons_are_symmetric_and_a_value_agrees_with_itself(data):
    concepts = sorted({*lexicon().nouns.values(), *lexicon().hints.values()})
    for same, values in ((same_occupation, concepts), (same_place, sorted(map("/".join, gazetteer().known)))):
        one, other = (data.draw(st.sampled_from(values)) for _ in range(2))
        assert same(one, other) == same(other, one)
        assert same(one, one).verdict == "agrees"


_HEADERS = st.sampled_from(
    ["born", "age", "city", "country", "address", "employer", "job", "type", "notes", "school", "x"]
)
_CELLS = st.lists(
    st.sampled_from([*"-/|#~,;(年十 ", "1980", "99999", "0", "丁目", "市", "Ltd", "DOB "]) | st.text(max_size=3),
    max_size=6,
)


@settings(seeded, max_examples=400)
@given(st.dictionaries(_HEADERS, _CELLS.map("".join), max_size=3), st.text(max_size=12), st.text(max_size=5))
def test_any_row_can_be_compared(columns, description, name):
    facts = facts_of(Record("1", name, description=description, columns=columns))
    texts = ("Ida Voss, 40, a nurse at Orla Ltd in York, 9 Elm St, was born in 1980.", "港区芝3丁目の森川一郎さん")
    for each in compare(facts, [reading(text) for text in texts]):
        assert 0 <= each.strength <= 1
        assert each.verdict == "conflicts" or not each.rules_out
