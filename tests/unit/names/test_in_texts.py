"""Whether a page has a name, and where. The index's keys and the finder must agree."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.features.analyser import Analysis, Entity
from esperson.features.mentions import mention_spans, possible_names
from esperson.names import Name, are_in_conflict, compare
from esperson.names.aliases import record_names
from esperson.names.mentions import MentionFinder, usual_form
from esperson.names.page_keys import name_keys_in
from esperson.names.search_forms import search_forms
from esperson.text.folding import terms
from esperson.values import Span

pytestmark = pytest.mark.once

FOUND = {
    "Otis Crane": [
        "By [Crane, Otis] (1999).",
        "[CRANE Otis], surveyor",
        "A talk by [Otis Q. Crane].",
        "Senator [Otis Quincy Crane]'s farm",
        '[Otis "Red" Crane] sang',
        "ask [otis q. crane] today",
        "[Otis Crane, Jr.], said so",
        "The [Otis Crane] Memorial School",
        "Trials by [Crane OQ], Moss B",
        "As [O. Crane] wrote",
        "Gallery-[Otis Crane]",
        "Crane [Otis Crane]",
        "講師は[Otis Crane]です",
    ],
    "Margaret A. Moss": ["[Peggy Moss] sails", "[Moss, Margaret]", "[Margaret Anne Moss] sails"],
    "Jürgen Köhler": ["[Juergen Koehler] builds", "[Jurgen Kohler] builds"],
    "Juergen Koehler": ["[Jürgen Köhler] builds"],
    "Rosa DiMarco": ["[Rosa Di Marco] cooks"],
    "Rosa von Arnim": ["[Von Arnim, Rosa]: a life"],
    "Rose Marie Moss": ["[Rosemarie Moss] sails"],
    "Ida St. Clair": ["[Ida Saint-Clair] sails"],
    "Kohei Uyeda": ["[Kohei Ueda] pitched"],
    "Iain MacRae": ["[Iain Mac Rae] cooks"],
    "Shinji Chiba": ["[Sinzi Tiba] pitched"],
    "Omar Qasim": ["[Umar Kassem] spoke"],
    "Rosa van der Berg": ["[Rosa Vanderberg] cooks", "[Rosa Berg] cooks"],
    "Xiaoming Zhou": [
        "On Friday [Zhou Xiaoming] spoke",
        "[Xiao-Ming Zhou] spoke",
        "[Zhou Xiao-ming] spoke",
        "Hao Zhou, Xiaoming Li, [Xiaoming Zhou], A. Moss",
    ],
    "Kohei Otsuka": ["[Kouhei Ohtsuka] pitched", "[Ōtsuka Kōhei] pitched"],
    "おおつか こうへい": ["[Kohei Otsuka] pitched"],
    "Husayn Al-Khatib": ["[Hussein Khateeb] spoke"],
    "Евгений Жуковский": ["[Yevgeny Zhukovsky] spoke", "Вчера [Евгений Жуковский] уехал"],
    "RUIZ PARDO, Luis Miguel": ["Police held [Luis Ruiz], 40", "Police held [Luis Miguel Ruiz Pardo] today"],
    "Ida Hollingsworth": ["[Ida Hollings\u00adworth] wrote"],
    "Tarn Shipping Co., Ltd.": ["We paid [Tarn Shipping] in May"],
    "山本太一": ["医師[山本太一]氏が", "[山本 太一]代表は", "故[山本太一]の絵", "山本太一郎と[山本太一]"],
    "Crane": ["Patent attorney [Ida Crane] won", "Yesterday [Crane] won", "Mr [Crane] won", "By [Crane, Otis]"],
    "山本": ["[山本太一]さんが", "[山本]教授は"],
}
NOT_FOUND = {
    "Otis Crane": ["Otis met Crane", "Ida Crane, Otis Moss and others", "Mary O. Crane", "Otis Moss and Ida Crane"],
    "Margaret A. Moss": ["Margaret R. Moss and Moss, Margaret R.", "Moss MR"],
    "Otis Crane Jr.": ["Otis Crane Sr. retired", "Otis Q. Crane III"],
    "Ming Zhou": ["Xiao-Ming Zhou spoke", "Hsiao-Ming Zhou spoke", "Hao Zhou, Ming Li"],
    "Luc Morel": ["Jean-Luc Morel spoke"],
    "Thomas Martin": ["Martin Thomas spoke"],
    "Ivan Orlov": ["Ivana Orlova spoke"],
    "森誠": ["森誠一さんが", "大森誠は"],
    "山本太一": ["山本太一郎さんが", "大山本太一は"],
}


def is_hit(name, text):
    """What the engine would answer."""
    forms, keys = search_forms(name), name_keys_in(text, terms(text))
    phrases = zip(forms.phrases, forms.only_inside, strict=True)
    has_phrase = any(f" {phrase} " in f" {terms(text)} " and inside not in keys for phrase, inside in phrases)
    has_key = not keys.isdisjoint((*forms.keys, *forms.nicknames, *forms.initials))
    return (has_phrase or has_key) and keys.isdisjoint(forms.ruled_out)


@pytest.mark.parametrize(("name", "marked"), [(name, text) for name, texts in FOUND.items() for text in texts])
def test_a_form_is_a_hit_and_is_marked_as_written(name, marked):
    name, text = Name.parse(name), re.sub(r"[][]", "", marked)
    assert is_hit(name, text)
    (found,) = MentionFinder(name)(text)
    assert f"{text[: found.start]}[{found.name.text}]{text[found.end :]}" == marked
    assert not compare(found.name, name).conflicts


@pytest.mark.parametrize(("name", "text"), [(name, text) for name, texts in NOT_FOUND.items() for text in texts])
def test_another_name_is_no_hit(name, text):
    assert not is_hit(Name.parse(name), text)


@pytest.mark.parametrize(
    ("text", "form", "loose"),
    [
        ("Otis Crane spoke. O. Crane wrote. Otis Q. Crane left.", "Otis Q. Crane", False),
        ("By O. Crane. Crane is wrong.", "O. Crane", True),
        ("Crane is wrong, said Ida Crane.", "Crane", True),
        ("Otis Crane is the son of Otis Crane Sr. and father of Otis Crane III.", "Otis Crane", False),
    ],
)
def test_the_form_that_stands_for_a_page(text, form, loose):
    found = usual_form(MentionFinder(Name.parse("Otis Crane"))(text))
    assert (found.name.text, found.loose) == (form, loose)


@pytest.mark.parametrize("text", ["Otis CRANE Ida CRANE", "OTIS PAUL KOWALCZYK MARGARET CRANE"])
def test_a_list_without_commas_is_not_one_name(text):
    assert {each.name.text for each in MentionFinder(Name.parse("Otis Crane"))(text)} <= {"Otis CRANE"}


PIECES = [
    "Otis",
    "Crane",
    "crane",
    " ",
    " ",
    ", ",
    ".",
    "O",
    "Jr",
    "-",
    "'s",
    "van",
    "山本",
    "太一",
    "郎",
    "\n",
    "İ",
    '"',
    "Li",
]


@given(st.sampled_from(sorted(FOUND)), st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text())
def test_mentions_in_any_text_are_in_order_and_apart(name, text):
    name_keys_in(text, terms(text))
    found = MentionFinder(Name.parse(name))(text, surnames=True)
    edges = [edge for each in found for edge in (each.start, each.end)]
    assert edges == sorted(edges)
    assert all(each.name.text == text[each.start : each.end] for each in found)


@pytest.mark.parametrize(
    ("marked", "known", "mention"),
    [
        ("電話です[🍣みどり寿司]で昼食", "みどり寿司", "みどり寿司"),
        ("[03-5550-0101 みどり寿司]で昼食", "みどり寿司", "みどり寿司"),
        ("[みどり寿司で]昼食", "みどり寿司", "みどり寿司"),
        ("[みどり寿司] 栄町店で昼食", "みどり寿司", "みどり寿司 栄町店"),
        ("[みどり寿司]開店の日", "みどり寿司", "みどり寿司"),
        ("[山本太一]郎さんが来た", "山本太一", "山本太一郎"),
        ("[Email Otis Crane] today", "Otis Crane", "Otis Crane"),
        ("Ask [Peter Otis Crane] today", "Otis Crane", "Peter Otis Crane"),
        ("It is [Otis Crane's] farm", "Otis Crane", "Otis Crane"),
        ("Ask [Otis Crane] Jr. today", "Otis Crane", "Otis Crane Jr."),
        ("We paid [Tarn Growth Fund] 3, a fund", "Tarn Growth Fund", "Tarn Growth Fund 3"),
        ("We paid [Tarn Growth Fund] 3 times", "Tarn Growth Fund", "Tarn Growth Fund"),
        ("We paid [Tarn Water] Pty Ltd In May", "Tarn Water", "Tarn Water Pty Ltd"),
        ("Signed: [MOSS], Margaret, surveyor", "MOSS", "MOSS, Margaret"),
        ("We paid [Tarn Growth Fund] 2024, a fund", "Tarn Growth Fund", "Tarn Growth Fund 2024"),
        ("We paid [Tarn Moor] Ventures 4 LLC today", "Tarn Moor", "Tarn Moor Ventures 4 LLC"),
        ("We paid [Tarn] Robotics, a maker of arms", "Tarn", "Tarn Robotics"),
        ("We told [Tarn] Monday, and left", "Tarn", "Tarn"),
        ("Police held Luis de la [Vega Pardo] today", "Pardo", "Luis de la Vega Pardo"),
        ("So, Will [Otis Crane] win?", "Crane", "Otis Crane"),
        ("We paid PAO [Polyus] today", "Polyus", "PAO Polyus"),
        ("We paid ПАО «[Полюс]» today", "Полюс", "ПАО «Полюс»"),
        ("株式会社[みどり食品]の話", "みどり食品", "株式会社みどり食品"),
        ("[みどり食品]（株）の話", "みどり食品", "みどり食品（株）"),
        ("Trials by [Crane], O. Q., surveyor", "Crane", "Crane, O. Q."),
        ("She lives in [Trenton], N.J., alone", "Trenton", "Trenton"),
        ("Trials by O.-Q. [Crane] show it", "Crane", "O.-Q. Crane"),
        ("We paid [Victoria] Kowalczyk Monday", "Victoria", "Victoria Kowalczyk"),
        ("Police held Rosa Elena Ruiz [Pardo] today", "Pardo", "Rosa Elena Ruiz Pardo"),
        ("We paid West [Tarn Water] today", "Tarn Water", "West Tarn Water"),
    ],
)
def test_a_mention_ends_where_the_name_does(marked, known, mention):
    """The brackets are what the model took for an entity."""
    text = re.sub(r"[][]", "", marked)
    analysis = Analysis([Entity(marked.index("["), marked.index("]") - 1, "other")])
    spans, _ = mention_spans(text, analysis, {Span(text.index(known), text.index(known) + len(known))})
    assert [text[span.start : span.end] for span in spans] == [mention]


@pytest.mark.parametrize(
    ("text", "is_name"),
    [("by Hollis, Otis, surveyor", True), ("Ida Hollis, Otis Moss", False), ("Ida Hollis, Otis and Paul", False)],
)
def test_a_name_with_a_comma_is_looked_up_in_spoken_order(text, is_name):
    assert ("otishollis" in dict(possible_names(text, Analysis([])))) == is_name


def test_a_fund_in_a_table_of_people_has_a_number_and_no_generation():
    listed = record_names("Tarn Capital Partners II LP", (), "person")
    assert compare(Name.parse("Tarn Capital Partners III"), listed).conflicts


def test_a_page_with_another_second_surname_shows_it():
    name = Name.parse("RUIZ PARDO, Luis")
    (found,) = MentionFinder(name)("Police held Luis Ruiz Soto today")
    assert found.name.text == "Luis Ruiz Soto"
    assert are_in_conflict(found.name, name)


def test_two_names_of_the_one_sought_do_not_conflict():
    finder = MentionFinder(Name.parse("Ida Crane").with_aliases(["Ida Moss"]))
    crane, moss, other = (finder(text)[0].name for text in ("Ida R. Crane", "Ida Moss", "Ida B. Crane"))
    assert not are_in_conflict(crane, moss)
    assert are_in_conflict(crane, other)
