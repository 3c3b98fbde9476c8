"""A group's profile and label. Everyone here is invented."""

import re

import pytest

from esperson.facts import NamedPage
from esperson.grouping.display.profiles import group_facts, label_of, profile_of


def profile(*texts):
    spans = ([found.span() for found in re.finditer("(?i)Ida Voss|森川一郎", text)] for text in texts)
    return profile_of(
        group_facts([NamedPage(*each, id=str(at)) for at, each in enumerate(zip(texts, spans, strict=True))])
    )


@pytest.mark.parametrize(
    ("texts", "label"),
    [
        (["Congresswoman Ida Voss (D-Ohio) spoke.", "Ida Voss of the Farm Committee spoke."], "Congresswoman · Ohio"),
        (["Ida Voss, a chemist at Orla Ltd in York, won."], "Chemist · Orla Ltd"),
        (["Lt. Col. Ida Voss of Fargo, ND won."], "Lieutenant Colonel · Fargo, North Dakota"),
        (["IDA VOSS, A FARMER AND SURVEYOR"], "Farmer"),
        (["Ida Voss is a singer and actress."], "Singer, actress"),
        (["Ida Voss was born in 1911."], "Born 1911"),
        (["Ida Voss - Filmography\nAll titles."], "Actor?"),
        (["北浜大学の森川一郎教授に聞いた。"], "教授 · 北浜大学"),
        (["Contact Us\nIda Voss, Bo Lund and Kit Marsh came."], ""),
    ],
)
def test_a_label_says_what_and_where(texts, label):
    assert label_of(profile(*texts)) == label


def test_what_more_hits_say_comes_first_whatever_the_wording():
    entries = profile("Ida Voss, a pilot", "Ida Voss, an attorney", "Ida Voss, a lawyer", "Lawyer Ida Voss")
    assert [(entry.text.lower(), entry.hits) for entry in entries] == [("lawyer", ("1", "2", "3")), ("pilot", ("0",))]
    assert entries[0].quote == "Ida Voss, a lawyer"


def test_one_stray_page_of_many_is_left_out():
    assert [entry.text for entry in profile("Ida Voss, a pilot", *["Ida Voss, a judge"] * 10)] == ["judge"]
