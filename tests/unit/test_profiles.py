"""A group's profile and label. Everyone here is invented."""

import re

import pytest

from esperson.facts import NamedPage, stated_facts
from esperson.grouping.display.labels import label_of
from esperson.grouping.display.profiles import group_facts, profile_of
from esperson.grouping.results import Evidence, Hit

HIT = Hit("1", "https://www.tarn.example/people", "Bo Lund", "", 1)


def profile(*texts):
    spans = ([found.span() for found in re.finditer("(?i)Ida Voss|森川一郎", text)] for text in texts)
    hits = [NamedPage(*each, id=str(at)) for at, each in enumerate(zip(texts, spans, strict=True))]
    return profile_of(group_facts(hits, (fact for hit in hits for fact in stated_facts(hit))))


@pytest.mark.parametrize(
    ("texts", "label"),
    [
        (["Congresswoman Ida Voss (D-Ohio) spoke.", "Ida Voss of the Farm Committee spoke."], "Congresswoman · Ohio"),
        (["Ida Voss, a chemist at Orla Ltd in York, won."], "Chemist · Orla Ltd"),
        (["Lt. Col. Ida Voss of Fargo, ND won."], "Lieutenant Colonel · Fargo, North Dakota"),
        (["IDA VOSS, A FARMER AND SURVEYOR"], "Farmer"),
        (["Ida Voss is a singer and actress."], "Singer, actress"),
        (["Ida Voss, an actor"] * 8 + ["Ida Voss of Texas"], "Actor"),
        (["Ida Voss\nBorn: May 7, 1928 - Taurus, if you care"], "Born May 7, 1928"),
        (["Ida Voss, Chemist, Department of Ice, Tarn College"], "Chemist · Tarn College"),
        (["Ida Voss was born in 1911."], "Born 1911"),
        (["Ida Voss - Filmography\nAll titles."], "Actor?"),
        (["北浜大学の森川一郎教授に聞いた。"], "教授 · 北浜大学"),
        (["Contact Us\nIda Voss, Bo Lund and Kit Marsh came."], "tarn.example"),
    ],
)
def test_a_label_says_what_and_where(texts, label):
    assert label_of(profile(*texts), (), HIT) == label


def test_what_more_hits_say_comes_first_whatever_the_wording():
    entries = profile("Ida Voss, a pilot", "Ida Voss, an attorney", "Ida Voss, a lawyer", "Lawyer Ida Voss")
    assert [(entry.text.lower(), entry.hits) for entry in entries] == [("lawyer", ("1", "2", "3")), ("pilot", ("0",))]
    assert entries[0].quote == "Ida Voss, a lawyer"


def test_one_stray_page_of_many_is_left_out():
    assert [entry.text for entry in profile("Ida Voss, a pilot", *["Ida Voss, a judge"] * 10)] == ["judge"]


def test_evidence_fills_a_label_but_never_with_a_name_or_boilerplate():
    found = [("person", "Bo Lund"), ("organisation", "Kit Marsh"), ("keyword", "Contact Us"), ("keyword", "ice cores")]
    evidence = [Evidence(kind, text, ("1",)) for kind, text in (*found, ("organisation", "Tarn College"))]
    assert label_of((), evidence, HIT) == "Tarn College"
    assert label_of((), evidence, Hit("1", "", "", "", 1)) == "ice cores · Tarn College"
    assert label_of(profile("Ida Voss, a chemist"), evidence, HIT) == "Chemist · Tarn College"


def test_a_person_whom_several_pages_take_for_a_firm_is_no_label():
    evidence = [Evidence("organisation", text, ("1", "2")) for text in ("Hugo Brandt", "Tarn Lights")]
    assert label_of(profile("Ida Voss, a chemist"), evidence, HIT) == "Chemist · Tarn Lights"
