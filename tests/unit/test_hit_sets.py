import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.features.pages.content import PageContent
from esperson.features.pages.cutting import part_texts, passages, sentence_starts
from esperson.features.pages.packed import Features, Heading, Part, pack, unpack
from esperson.grouping.display.snippets import page_number_of, snippet_of
from esperson.grouping.hitset import FAR, PAGE_WIDE
from tests.hit_sets import hit_set, hits_of, links_part, named, part

text = st.text(st.characters(codec="utf-8"), max_size=200)
features = st.lists(st.tuples(st.integers(0, 2**32 - 1), st.integers(0, 2**16 - 1), *[st.integers(0, 255)] * 4))


@given(st.builds(Heading, text, text, text, st.integers(1, 9999)), text, features, st.lists(text), st.integers(0, 2))
def test_a_part_survives_packing(heading, text, rows, labels, passages):
    vectors = np.random.default_rng(0).integers(-9, 9, (passages, 384)).astype(np.int8)
    sentences = np.array(sentence_starts(text), "<u2")
    found = unpack(
        pack(Part(text, Features.of(rows), heading, 3, True, labels, sentences, [[0, 1]] * passages, vectors))
    )
    assert (found.text, found.heading, found.number, found.japanese, found.labels) == (text, heading, 3, True, labels)
    assert list(zip(*(column.tolist() for column in found.features), strict=True)) == rows
    assert np.array_equal(found.vectors, vectors)
    assert np.array_equal(found.sentences, sentences)


@given(st.lists(st.integers(1, 700), max_size=12))
def test_parts_and_passages_lose_no_word(lengths):
    lines = [" ".join(f"w{line}x{word}" for word in range(length)) for line, length in enumerate(lengths)]
    parts = [each.text for each in part_texts(PageContent("a", text="\n".join(lines)))]
    assert "".join(parts).split() == " ".join(lines).split()
    assert max(map(len, parts)) <= 4001
    assert all("".join(own[slice(*each)] for each in passages(own, sentence_starts(own))) == own for own in parts)


@pytest.mark.parametrize(
    ("text", "sentences"),
    [("Dr. Ann Q. Lee dives. She swims.", 2), ("Ann Lee | Reef News - Sport", 3), ("潜る。泳ぐ。", 2), ("a\nb", 2)],
)
def test_sentences_end_at_stops_lines_and_a_titles_bars(text, sentences):
    assert len(sentence_starts(text)) == sentences


@given(st.lists(st.lists(st.sampled_from(["Ann Lee and so", "reef", "coral"]), max_size=9), min_size=1, max_size=4))
def test_distance_is_to_the_pages_own_nearest_mention_or_its_top(pages):
    texts, expected = [" ".join(page) for page in pages], []
    for own in texts:
        anchors = [found.span() for found in re.finditer("Ann Lee", own)] or [(0, 0)]
        for word in re.finditer(r"\w+", own):
            expected.append(max(min(max(start - word.end(), word.start() - end) for start, end in anchors), 0))
    assert hit_set(texts).distance.tolist() == expected


def test_the_family_name_alone_is_an_anchor_but_no_mention():
    hits = hit_set(["Ann Lee dives. Far away from there, said Ms Lee, are reefs"])
    assert [hits.label(row) for row in np.flatnonzero(hits.usable & (hits.distance <= 2))] == ["dives", "Ms", "are"]
    assert len(hits.pages[0].mentions) == 1


def test_other_parts_are_far_and_links_have_no_place():
    hits = hits_of([[part("reef coral\n"), part("Ann Lee dives. Deep", number=1)], [links_part("a", [])]])
    assert hits.distance.tolist() == [FAR, FAR, 0, 0, 1, 8, PAGE_WIDE]
    assert hits.in_sentence.tolist() == [False, False, True, True, True, False, False]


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
    assert [hits.label(row) for row in np.flatnonzero(hits.usable)] == ["dives"]


@given(
    st.lists(st.sampled_from(["Ann Lee,", "Ann Q. Lee,", "reef", "corals.\n", "𠮷", "x" * 60]), min_size=1, max_size=40)
)
def test_a_snippet_marks_the_name(pieces):
    snippet, marks = snippet_of(named([[part(" and ".join(pieces))]])[0])
    assert bool(marks) == any(piece.startswith("Ann") for piece in pieces)
    assert {snippet[start:end] for start, end in marks} <= {"Ann Lee", "Ann Q. Lee"}
    assert "\n" not in snippet


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Ann Lee signed\f", 1),
        ("Header\nPreface\f\fHeader\nAnn Lee signed\f", 3),
        ("".join(f"{page} {'clause ' * 100}\f" for page in range(20)) + "Ann Lee signed\f", 21),
        ("Ann Lee signed", None),
    ],
)
def test_a_pdfs_page_is_that_of_the_first_mention_past_the_title(text, number):
    texts = part_texts(PageContent("a", title="Ann Lee", text=text))
    parts = [part(each.text, number=at, page_starts=each.page_starts) for at, each in enumerate(texts)]
    assert page_number_of(named([parts])[0]) == number
