"""What a text states of one mention. Everyone here is invented, and the mention is in [brackets]."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from esperson.facts import NamedPage, Passage, Reading, facts_at, further_facts, keys_at


def passage(marked, **more):
    start, end = marked.index("["), marked.index("]") - 1
    return Passage(marked.replace("[", "", 1).replace("]", "", 1), start, end, **more)


def said(marked):
    text, start, end = passage(marked)[:3]
    return {f"{fact.kind}: {fact.text}" for fact in facts_at(text, start, end) if fact.kind != "entity"}


@pytest.mark.parametrize(
    ("marked", "facts"),
    [
        ("[Ida Voss], a retired vet from Leeds, won.", "occupation: vet; place: Leeds"),
        ("Denver architect [Ida Voss] won.", "occupation: architect; place: Denver"),
        ("Sen. [Ida Voss] (R-Ohio) voted no.", "occupation: Sen.; place: Ohio"),
        ("The chairman of Orla Ltd, [Ida Voss], resigned.", "occupation: chairman; employer: Orla Ltd"),
        ("Treasurer: [IDA VOSS]\nSecretary: Bo Lund", "occupation: Treasurer"),
        ("[Ida Voss], 61, of Tarnby, denied it.", "age: 61; place: Tarnby"),
        ("[Ida Voss], a 52-year-old Hull-based welder, won.", "age: 52; place: Hull; occupation: welder"),
        ("[Ida Voss] (b. 1950) is a Welsh poet.", "born: 1950; nationality: Welsh; occupation: poet"),
        ("[Ida Voss] (3 May 1901 – June 4, 1988) painted.", "born: 3 May 1901; died: June 4, 1988"),
        ("[Ida Voss], who was born in Cork on 2 Feb 1960, won.", "birthplace: Cork; born: 2 Feb 1960"),
        ("[Ida Voss] won. She graduated from Tarn College.", "gender: She; school: Tarn College"),
        ("Mrs [Voss] works for Orla.", "gender: Mrs; employer: Orla"),
        ("[Ida Voss], a farrier in Kent, won.", "occupation: farrier; place: Kent"),
        ("[Ida Voss], DDS", "occupation: DDS"),
        ("[Ida Voss]\nLecturer\nUniversity of Tarn", "occupation: Lecturer; employer: University of Tarn"),
        ("[Ida Voss] | Actuary | Orla | Bristol", "occupation: Actuary; employer: Orla; place: Bristol"),
        ("[Ida Voss]\nJob title: glazier\nDOB: 1971\nName: Bo Lund\nCity: York", "occupation: glazier; born: 1971"),
        ("[Ida Voss] | Type: Person | Known as: Idy | Gender: Female | School: MIT", "gender: Female; school: MIT"),
        ("[Ida Voss] | Occupation: Vet\nBo Lund | Type: Person | Occupation: Dentist", "occupation: Vet"),
        ("[Orla], 14 Mill Lane, York", "address: 14 Mill Lane; place: York"),
        ("みどり病院の外科医、[森川一郎]さんが話した。", "occupation: 外科医; employer: みどり病院"),
        ("[森川一郎]・北浜大学教授は語る。", "occupation: 教授; employer: 北浜大学"),
        ("仙台市の会社員、[森川一郎]容疑者（38）を逮捕した。", "place: 仙台市; occupation: 会社員; age: 38"),
        ("[森川花]さん（32歳・女性）＝大阪市北区＝は", "age: 32; gender: 女性; place: 大阪市北区"),
        ("[森川一郎]（1961年 - ）は、画家。長野出身。", "born: 1961年; occupation: 画家; birthplace: 長野"),
        ("[森川一郎]\n生年月日：昭和36年2月3日\n職業：税理士", "born: 昭和36年2月3日; occupation: 税理士"),
        ("[光泉寺]（愛知県稲沢市）を訪ねた。", "place: 愛知県稲沢市"),
    ],
)  # fmt: skip
def test_facts_are_read(marked, facts):
    assert said(marked) == set(facts.split("; "))


@pytest.mark.parametrize(
    "marked",
    [
        "[Ida Voss]'s husband, a dentist, spoke.",
        "[Ida Voss], the daughter of a plumber, won.",
        "[Ida Voss], Professor Bo Lund and Mary Baker wrote it.",
        "[Ida Voss], Mary Baker and others wrote it.",
        "A friend of [Ida Voss] was born in 1950.",
        "[Ida Voss], a member of the jury, spoke.",
        "Unlike [Ida Voss], the mayor was there.",
        "The record, made with Bo Lund and [Ida Voss], is the work of a pianist.",
        "Tides, made with Bo Lund and [Ida Voss], is a jazz album.",
        "[Ida Voss] is a jazz album.",
        "[Ida Voss] is not a doctor.",
        "[Ida Voss] (1998) argued so.",
        "[Ida Voss] (1993-2001) signed it.",
        "They met [Ida Voss] in Paris.",
        "Mr and Mrs [Bo Lund] came.",
        "[Ida Voss] met Mr Lund. He was a pilot.",
        "[Ida Voss]\nPress Releases",
        "[Ida Voss]\nNordic Journal of Ice",
        "Bo Lund, Kit Marsh and [Ida Voss]\nFuzzy Systems",
        "[森川一郎]さんの父は医師だ。",
        "[森川一郎]さんは医師に相談した。",
    ],
)
def test_what_is_said_of_others_is_left(marked):
    assert said(marked) == set()


@pytest.mark.parametrize(
    ("marked", "entity", "sure"),
    [
        ("[Voss Lund GmbH] was fined.", "organisation", True),
        ("[Voss Lund] Ltd was fined.", "organisation", True),
        ("[Norway] signed it.", "place", True),
        ("Mr [Norway] signed it.", "person", True),
        ("[Orla] is a family bakery.", "organisation", False),
        ("An [Orla] spokesman denied it.", "organisation", False),
        ("Pupils at [Ida Voss] Elementary won.", "place", False),
    ],
)
def test_the_kind_of_a_mention(marked, entity, sure):
    assert [(fact.value, fact.sure) for fact in Reading(passage(marked)).facts if fact.kind == "entity"] == [
        (entity, sure)
    ]


def test_a_surname_after_its_full_name_is_no_country():
    assert Reading(passage("Kit Jordan came on. Then [Jordan] scored.")).facts == []


def test_a_fact_keeps_its_quote_and_page():
    [fact] = facts_at("It rained. Ida Voss, a pilot, stayed.", 11, 19, page="p7")
    assert (fact.quote, fact.page) == ("Ida Voss, a pilot", "p7")


@pytest.mark.parametrize(
    ("text", "occupation", "sure"),
    [
        ("Ida Voss\nWelcome! Thanks for coming by.\nSince 2004 I am a translator.", "translator", False),
        ("Ida Voss\nWelcome to the site.\nNews and links. In her day Ida was a jockey.", "jockey", True),
        ("Ida Voss - Filmography\nSee every title.", "actor", False),
    ],
)
def test_a_page_about_one_person_is_read_further(text, occupation, sure):
    assert [(fact.text, fact.sure) for fact in further_facts(NamedPage(text, [(0, 8)]))] == [(occupation, sure)]


def test_an_occupation_that_is_merely_near_is_not_guessed():
    assert further_facts(NamedPage("Court news\nA judge refused bail for Ida Voss on Monday.", [(36, 44)])) == []


@pytest.mark.parametrize(
    "text",
    [
        "Bo Lund: a@x.example, Bo Lund: b@x.example",
        "a@x.example Bo Lund, b@x.example Bo Lund",
        "Bo Lund\nEmail: a@x.example\nBo Lund\nEmail: b@x.example",
        "a@x.example\nBo Lund\n\nb@x.example\nBo Lund",
        "Bo Lund reads mail at a@x.example daily. Try b@x.example for the other Bo Lund.",
    ],
)
def test_a_key_belongs_to_the_namesake_that_it_stands_with(text):
    spans = tuple((at, at + 7) for at in (text.index("Bo Lund"), text.rindex("Bo Lund")))
    keys = [[key.value for key in keys_at(Passage(text, *span, others=spans))] for span in spans]
    assert keys == [["a@x.example"], ["b@x.example"]]


_PIECES = "|".join(
    [
        "Ida Voss|Mr |a |the |nurse|Professor| of | at | in |, |. |\n| (|)| was |born |1950|3 May |99|45-year-old ",
        "Boston|Orla Ltd|died ",
        "Born: |Age: |Address: |She | and |-|/|'s ",
        "さん|は、|の|医師|（|）|。|昭和|年|港区|3丁目|＝|İ|²|٣",
    ]
).split("|")


@settings(max_examples=400, derandomize=True, deadline=None)
@given(*[st.lists(st.sampled_from(_PIECES) | st.text(max_size=2), max_size=12).map("".join)] * 3)
def test_any_text_can_be_read_and_quotes_come_from_it(before, name, after):
    text, span = before + name + after, (len(before), len(before + name))
    for fact in facts_at(text, *span, "2020-01-01"):
        assert fact.value
        assert fact.quote in text.replace("\n", " ")
    assert all(fact.value for fact in [*Reading(Passage(text, *span)).facts, *further_facts(NamedPage(text, [span]))])
