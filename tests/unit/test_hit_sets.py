import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.features.pages.packed import FEATURE, Heading, heading_of, pack, unpack, wording_of
from esperson.grouping.display.page_texts import PageTexts
from esperson.grouping.hitset import FAR, PAGE_WIDE, HitSet
from esperson.names.parsing import Name
from esperson.text.folding import token_matches, tokens
from tests.sketches import hit_set, links_part, part

ANN = Name.parse("Ann Lee")
text = st.text(st.characters(codec="utf-8"), max_size=200)
lines = st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0\n")), min_size=1)
features = st.lists(st.tuples(st.integers(0, 2**32 - 1), st.integers(0, 2**16 - 1), *[st.integers(0, 255)] * 4))


@given(st.builds(Heading, text, text, text, st.integers(1, 9999)), text, features, lines)
def test_a_part_survives_packing(heading, text, rows, labels):
    starts = [found.start() for found in token_matches(text)]
    found = unpack(pack(heading, text, range(len(starts)), starts, np.array(rows, FEATURE), labels))
    wording = wording_of(found)
    assert heading_of(found) == heading
    assert np.frombuffer(found.features, FEATURE).tolist() == rows
    assert (wording.text, list(wording.starts), wording.labels) == (text, starts, labels)


@given(st.lists(st.lists(st.sampled_from(["Ann Lee and so on", "reef", "coral"]), max_size=9), min_size=1, max_size=4))
def test_distance_is_to_the_pages_own_nearest_mention_or_its_top(pages):
    texts = [" ".join(page) for page in pages]
    expected = []
    for words in map(tokens, texts):
        anchors = [at for at, word in enumerate(words) if word == "ann"] or [0]
        expected += [min(abs(at - anchor) for anchor in anchors) for at in range(len(words))]
    # The token halfway between two mentions may go to either.
    assert hit_set(texts).distance.tolist() == pytest.approx(expected, abs=1)


def test_the_family_name_stands_in_where_the_whole_name_is_missing():
    assert hit_set(["ask the good Lee now"]).distance.tolist() == [3, 2, 1, 0, 1]


def test_other_parts_are_far_and_links_have_no_place():
    hits = HitSet([[part("reef coral"), part("Ann Lee dives")], [links_part("a", [])]], ANN)
    assert hits.distance.tolist() == [FAR, FAR, 0, 1, 2, PAGE_WIDE]


def test_a_name_does_not_run_from_one_page_into_the_next():
    assert not len(hit_set(["ask Ann", "Lee knows"]).mentions.start)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Ann Lee", "Ann Quincy Lee dives"),
        ("Ann Lee", "Lee, Ann dives. Ann, annlee"),
        ("Jörg Müller", "Joerg Mueller dives. Jorg Muller"),
        ("Sean O'Brien", "O’Brien dives. Sean OBrien"),
        ("Joerg Mueller", "Jörg Müller dives."),
        ("Sean OBrien", "Sean O'Brien dives."),
        ("田中太郎", "田中 太郎 dives"),
    ],
)
def test_no_piece_of_the_name_is_usable(name, text):
    hits = hit_set([text], name)
    assert [PageTexts(hits).label(row) for row in np.flatnonzero(hits.usable)] == ["dives"]


@given(
    st.lists(st.sampled_from(["Ann Lee", "Ann Q. Lee", "reef", "corals.\n", "𠮷", "x" * 60]), min_size=1, max_size=40)
)
def test_a_snippet_marks_the_name(pieces):
    snippet, marks = PageTexts(hit_set([" ".join(pieces)])).snippet(0, 0)
    assert bool(marks) == any(piece.startswith("Ann") for piece in pieces)
    assert {snippet[start:end] for start, end in marks} <= {"Ann Lee", "Ann Q. Lee"}
    assert "\n" not in snippet
