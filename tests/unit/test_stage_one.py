import math
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from esperson.features.pages.packed import FeatureKind, key_of
from esperson.grouping.background import Background
from esperson.grouping.entries import Entries, distinct, stable_order
from esperson.grouping.paper.clustering import cluster
from esperson.grouping.paper.overlap import overlap_similarity
from esperson.grouping.settings import PAPER
from esperson.text.flr import flr_scores
from tests.hit_sets import hit_set, hits_of, links_part

NO_STOP_LIST = Background({})
KINDS = {
    f"{letter}{number}": kind
    for letter, kind in {"p": FeatureKind.PERSON, "o": FeatureKind.ORGANISATION, "l": FeatureKind.LOCATION}.items()
    for number in range(7)
}
pages = st.lists(st.lists(st.sampled_from(sorted(KINDS)), max_size=30), min_size=2, max_size=5)


def naive_clusters(similarity, threshold):
    clusters = [[page] for page in range(len(similarity))]
    while len(clusters) > 1:
        best, one, other = max((similarity[np.ix_(*pair)].mean(), *pair) for pair in combinations(clusters, 2))
        if best < threshold or best == 0:
            break
        clusters = [each for each in clusters if each not in (one, other)] + [sorted(one + other)]
    return sorted(clusters)


def overlap(one, other):
    return len(one & other) / max(min(len(one), len(other)), 4)


@given(st.integers(0, 12), st.integers(0, 2**32), st.sampled_from([0.1, 0.4, 1]), st.sampled_from([0, 0.05, 0.3, 0.6]))
def test_clustering_is_by_group_average(size, seed, density, threshold):
    random = np.random.default_rng(seed)
    upper = np.triu(random.random((size, size)) * (random.random((size, size)) < density), 1).astype(np.float32)
    assert sorted(cluster(upper + upper.T, threshold)) == naive_clusters(upper + upper.T, threshold)


@pytest.mark.parametrize(
    ("similarity", "threshold", "merged"),
    [(0, 0, False), (1e-5, 0, True), (0.25, 0.25, True), (0.7, 0.7, True), (0.249, 0.25, False), (1, 1, True)],
)
def test_a_pair_merges_at_the_threshold_but_never_at_zero(similarity, threshold, merged):
    matrix = np.array([[0, similarity], [similarity, 0]], np.float32)
    assert cluster(matrix, threshold) == ([[0, 1]] if merged else [[0], [1]])


@given(pages)
def test_entity_similarity_is_the_papers_weighted_overlap(words):
    found = overlap_similarity(hit_set(map(" ".join, words), kinds=KINDS), PAPER, NO_STOP_LIST)
    for one, other in combinations(range(len(words)), 2):
        expected = sum(
            weight * overlap(*({word for word in words[page] if word[0] == letter} for page in (one, other)))
            for letter, weight in {"p": 0.78, "o": 0.16, "l": 0.06}.items()
        )
        assert found[one, other] == found[other, one] == pytest.approx(expected)


@pytest.mark.parametrize(("flr", "window", "expected"), [(20, 100, 2 / 4), (19, 100, 0), (20, 2, 1 / 4)])
def test_keywords_count_from_an_flr_and_within_a_window(flr, window, expected):
    hits = hit_set(["reef Ann Lee dives for coral", "reef Ann Lee paints some coral"], flr=flr)
    assert overlap_similarity(hits, replace(PAPER, keyword_window=window), NO_STOP_LIST)[0, 1] == expected


def test_the_greatest_similarity_counts():
    hits = hit_set(["p0 reef", "p0 reef"], kinds=KINDS, flr=20)
    assert overlap_similarity(hits, PAPER, NO_STOP_LIST)[0, 1] == max(0.78 / 4, 2 / 4)


def test_a_link_between_pages_is_certain_and_a_frequent_link_is_nothing():
    linked = {"a": ["b", "portal"], "b": [], "c": ["lab", "portal"], "d": ["lab"]}
    hits = hits_of([[links_part(*page)] for page in linked.items()])
    found = overlap_similarity(hits, PAPER, Background({key_of("portal"): 40}))
    assert (found[0, 1], found[1, 0], found[2, 3], found[0, 2]) == (1, 1, 1 / 4, 0)


def test_flr_of_a_worked_example():
    scores = flr_scores([("ice", "core"), ("ice", "core"), ("deep", "ice", "sheet"), ("radar",)])
    ice, core, deep, sheet = math.sqrt(2 * 4), math.sqrt(3 * 1), math.sqrt(1 * 2), math.sqrt(2 * 1)
    assert scores == pytest.approx(
        {
            ("ice", "core"): 2 * (ice * core) ** (1 / 2),
            ("deep", "ice", "sheet"): (deep * ice * sheet) ** (1 / 3),
            ("radar",): 1,
        }
    )


@settings(max_examples=15, deadline=None)
@given(st.sampled_from([1, 2, 7, 40, 210]), st.integers(0, 2**32))
def test_products_sum_over_shared_features(size, seed):
    # Skewed, so that both the sparse and the dense multiplication have work.
    random = np.random.default_rng(seed)
    words = [[f"w{number}" for number in random.zipf(1.3, random.integers(12))] for _ in range(size)]
    hits = hit_set(map(" ".join, words))
    entries = Entries.of(hits, np.ones(len(hits.key), bool))
    weights = random.integers(4, size=len(entries.row)).astype(np.float32)

    held = list(zip(entries.page.tolist(), hits.key[entries.row].tolist(), strict=True))
    counts = {(page, key_of(word)): own.count(word) for page, own in enumerate(words) for word in own}
    assert sorted(zip(held, entries.count.tolist(), strict=True)) == sorted(counts.items())

    weight = dict(zip(held, weights.tolist(), strict=True))
    expected = np.zeros((size, size))
    for one, other in combinations(range(size), 2):
        shared = map(key_of, set(words[one]) & set(words[other]))
        expected[one, other] = expected[other, one] = sum(weight[one, key] * weight[other, key] for key in shared)
    assert np.array_equal(entries.products(weights), expected)


@given(st.lists(st.sampled_from([0, 1, 7, 2**31, 2**32 - 1])))
def test_the_quick_sorts_agree_with_the_plain_ones(keys):
    keys = np.array(keys, np.uint32)
    assert stable_order(keys).tolist() == keys.argsort(kind="stable").tolist()
    assert distinct(keys).tolist() == np.unique(keys).tolist()
