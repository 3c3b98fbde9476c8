"""The default method's steps, with the shipped weights, on pages whose features the test chooses."""

import random
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from esperson import GroupingSettings
from esperson.features.pages.packed import FeatureKind
from esperson.grouping.background import CollectionSample, Strangers
from esperson.grouping.constraints import Constraints
from esperson.grouping.default.comparison import ComparedPages, log_link
from esperson.grouping.default.model import shipped_model
from esperson.grouping.default.pairs import candidate_pairs
from esperson.grouping.grouper import group_pages
from esperson.names import Name
from tests.hit_sets import hit_set, named, part

quick = settings(max_examples=25, deadline=None)
seeds = st.integers(0, 2**32)


def groups_of(texts, strictness=0.0, kinds=None, name="Ann Lee", **options):
    pages = dict(zip(map(str, range(len(texts))), named([[part(text, kinds)] for text in texts], name), strict=True))
    return group_pages(pages, Name.parse(name), GroupingSettings(strictness=strictness), **options).groups


def grouped(texts, **options):
    return sorted(sorted(int(hit.id) for hit in group.hits) for group in groups_of(texts, **options))


def people(seed, sizes, name="Ann Lee"):
    """A page has five of its person's eight words, and two of its own."""
    chance = random.Random(seed)
    return [
        f"{name} "
        + " ".join(
            [*(f"p{person}w{word}" for word in chance.sample(range(8), 5)), f"a{person}x{page} b{person}x{page}"]
        )
        for person, size in enumerate(sizes)
        for page in range(size)
    ]


def muddle(seed, size):
    chance = random.Random(seed)
    return [
        "Ann Lee " + " ".join(f"w{word}" for word in chance.sample(range(25), chance.randint(0, 7)))
        for _ in range(size)
    ]


@quick
@given(seeds, st.sampled_from([2, 9, 30, 210]))
def test_links_between_clusters_are_the_means_that_they_claim_to_be(seed, size):
    pages = ComparedPages(hit_set(muddle(seed, size)), np.ones(size, bool), Strangers(), shipped_model())
    label = np.unique(np.random.default_rng(seed).integers(size // 2 + 1, size=size), return_inverse=True)[1]
    pairs = candidate_pairs(pages, label)
    for at, (smaller, larger) in enumerate(zip(pairs.smaller, pairs.larger, strict=True)):
        links = pages.similarity[np.ix_(label == smaller, label == larger)]
        forth, back = links.max(1).mean(), links.max(0).mean()
        assert links.shape[0] <= links.shape[1]
        expected = (forth, back) if links.shape[0] < links.shape[1] else ((forth + back) / 2,) * 2
        found = [pairs.signals[name][at] for name in ("smaller's links", "larger's links", "mean link")]
        assert found == pytest.approx(log_link(np.array([*expected, links.mean()])), abs=1e-4)


@quick
@given(seeds, st.lists(st.sampled_from([1, 2, 3, 12, 70]), min_size=1, max_size=4))
def test_people_who_share_no_words_come_out_whole_and_apart(seed, sizes):
    starts = np.cumsum([0, *sizes])
    assert grouped(people(seed, sizes)) == [
        list(range(start, start + size)) for start, size in zip(starts, sizes, strict=False)
    ]


@pytest.mark.parametrize("strictness", [-1, 0])
@pytest.mark.parametrize("size", [1, 40])
def test_one_stray_word_joins_no_one_however_large_the_group(size, strictness):
    texts = [*(f"{text} harbour" for text in people(0, [size])), "Ann Lee harbour"]
    assert [size] in grouped(texts, strictness=strictness)


def test_one_rare_name_is_more_than_a_stray_word():
    assert grouped(["Ann Lee of Zorvex", "Zorvex hired Ann Lee"], kinds={"zorvex": FeatureKind.ORGANISATION}) == [
        [0, 1]
    ]


def test_being_the_largest_group_is_no_evidence():
    merging = shipped_model().merging
    for chosen in product((0, 1), repeat=len(merging) - 1):
        held = [own for own, holds in zip(merging.values(), (1, *chosen), strict=True) if holds]
        assert sum(own.get("larger's share", 0) for own in held) <= 0


@quick
@given(seeds, st.integers(2, 25), st.data())
def test_constraints_always_hold_and_every_hit_is_in_one_group(seed, size, data):
    ids = list(map(str, range(size)))
    some = st.sets(st.sampled_from(ids), min_size=1, max_size=3)
    together, sides = data.draw(some), data.draw(st.lists(st.tuples(some, some), max_size=3))
    apart = [(one - together, other - one) for one, other in sides]
    found = groups_of(muddle(seed, size), -1, constraints=Constraints([together, {"unknown"}], apart))
    groups = [{hit.id for hit in group.hits} for group in found]
    assert sorted(id_ for group in groups for id_ in group) == sorted(ids)
    assert any(together <= group for group in groups)
    assert not any(group & one and group & other for group in groups for one, other in apart)
    assert all(0 <= hit.confidence <= 1 for group in found for hit in group.hits)


@quick
@given(seeds, st.lists(st.sampled_from(["Ann Lee", "Ann B. Lee", "Ann C. Lee"]), min_size=2, max_size=20))
def test_conflicting_names_never_share_a_group_even_through_a_third(seed, forms):
    texts = [text.replace("Ann Lee", form) for text, form in zip(people(seed, [len(forms)]), forms, strict=True)]
    for group in groups_of(texts):
        assert not {hit.form for hit in group.hits} >= {"Ann B. Lee", "Ann C. Lee"}


def test_two_birth_years_part_pages_that_are_otherwise_alike():
    def born(*years):
        return [text.replace("Lee", f"Lee (born {year})") for text, year in zip(people(0, [2]), years, strict=True)]

    assert (grouped(born(1950, 1950)), grouped(born(1950, 1981))) == ([[0, 1]], [[0], [1]])


ARTICLE = "Ann Lee told the harbour board on Monday that dredging would close the eastern quay. Pilots agreed"


def test_copies_are_folded_under_the_best_ranked_and_count_once():
    texts = [f"{ARTICLE}.\n{site}" for site in ("Courier", "Gazette", "Herald")] + ["Ann Lee paints icons"]
    first, _ = groups_of(texts)
    assert [hit.copy_of for hit in first.hits] == [None, "0", "0"]
    assert {each.hits for each in first.evidence} == {("0",)}


@quick
@given(seeds, st.integers(1, 30))
def test_more_copies_of_a_page_change_no_other_pages_group(seed, copies):
    texts = [f"{ARTICLE} w1 w2 w3", *muddle(seed, 8)]
    with_copies = [[page for page in group if page < len(texts)] for group in grouped(texts + texts[:1] * copies)]
    assert with_copies == grouped(texts)


def test_forms_filled_in_for_namesakes_are_no_copies():
    terms = " ".join(f"term{number}" for number in range(60))
    found = groups_of([f"Ann Lee\nTown {town}\n{terms}" for town in ("Oban", "Hull")])
    assert not any(hit.copy_of for group in found for hit in group.hits)


def test_a_collections_everyday_words_join_no_one_but_a_persons_own_still_do():
    def strangers(text):
        return CollectionSample({f"x{number}": part(f"{text} s{number}") for number in range(200)}).strangers(
            (), ["Ann Lee"]
        )

    shared = "plaintiff docket appellant"
    texts = [f"Ann Lee {shared} a{page} b{page} c{page} d{page} e{page} f{page}" for page in range(2)]
    assert grouped(texts, strangers=strangers("harbour")) == [[0, 1]]
    assert grouped(texts, strangers=strangers(shared)) == [[0], [1]]
    assert grouped(texts, strangers=strangers(f"Ann Lee {shared}")) == [[0, 1]]


def test_a_page_on_the_edge_of_a_group_has_the_least_confidence():
    (group,) = groups_of([*people(0, [6]), "Ann Lee p0w0 p0w1 p0w2 u1 u2 u3 u4 u5 u6"], -1)
    assert all(group.hits[-1].confidence < hit.confidence for hit in group.hits[:-1])


def test_evidence_is_never_a_number_nor_what_every_page_has():
    texts = [f"{text} 4711\nSubscribe newsletter" for text in people(0, [4, 4])]
    for group in groups_of(texts, kinds={"4711": FeatureKind.NUMBER}):
        assert group.evidence
        assert {each.text[:3] for each in group.evidence} <= {"p0w", "p1w"}
