from dataclasses import astuple
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.evaluation.groups import Scores, baselines, score
from esperson.evaluation.tfidf import TfidfBaseline

groupings = st.lists(st.sets(st.sampled_from("abcdefgh"), min_size=1), min_size=1, max_size=6)


def naive_b_cubed(ours, theirs, pages):
    def common(groups, one, other):
        return sum(one in group and other in group for group in groups)

    return fmean(
        fmean(
            min(common(ours, one, other), common(theirs, one, other)) / common(ours, one, other)
            for other in pages
            if common(ours, one, other)
        )
        for one in pages
    )


def naive_purity(ours, theirs):
    return sum(max(len(group & other) for other in theirs) for group in ours) / sum(map(len, ours))


@given(groupings, groupings)
def test_scores_follow_their_definitions(predicted, true):
    judged = set().union(*true)
    ours = [group & judged for group in predicted] + [{page} for page in judged - set().union(*predicted)]
    scores = score(predicted, true)
    assert scores.precision == pytest.approx(naive_b_cubed(ours, true, judged))
    assert scores.recall == pytest.approx(naive_b_cubed(true, ours, judged))
    assert scores.purity == pytest.approx(naive_purity(ours, true))
    assert scores.inverse_purity == pytest.approx(naive_purity(true, ours))


@given(groupings)
def test_the_truth_scores_one(true):
    assert astuple(score(true, true))[:6] == pytest.approx([1] * 6)


def test_a_worked_example():
    scores = score([{"a", "b"}, {"c", "d", "e", "unjudged"}], [{"a", "b", "c"}, {"d", "e"}, {"missed"}])
    precision = (1 + 1 + 1 / 3 + 2 / 3 + 2 / 3 + 1) / 6
    recall = (2 / 3 + 2 / 3 + 1 / 3 + 1 + 1 + 1) / 6
    assert astuple(scores) == pytest.approx([precision, recall, 7 / 9, 5 / 6, 5 / 6, 5 / 6, 0, 3])


def test_repeating_pages_in_groups_of_their_own_fools_purity_but_not_b_cubed():
    scores = {system: score(groups, ["ab", "c", "d"]) for system, groups in baselines("abcd").items()}
    assert scores["combined"].purity > scores["all_in_one"].purity
    assert scores["combined"].precision < scores["all_in_one"].precision


def test_f_is_averaged_over_names_and_not_made_from_the_means():
    mean = Scores.mean([score(["abcd"], ["a", "b", "c", "d"]), score(["a", "b", "c", "d"], ["abcd"])])
    assert (mean.precision, mean.recall, mean.f) == pytest.approx((0.625, 0.625, 0.4))


def test_swallowed_is_the_others_share_in_the_largest_persons_best_group_pooled_over_names():
    one = score([{"a", "b", "x"}, {"c", "y"}, {"z"}], [{"a", "b", "c"}, {"x", "y"}, {"z"}])
    other = score([{"a", "b", "x"}], [{"a", "b"}, {"x"}])
    alone = score([{"a"}], [{"a"}])
    assert (one.swallowed, other.swallowed, alone.swallowed) == pytest.approx((1 / 3, 1, 0))
    assert Scores.mean([one, other, alone]).swallowed == pytest.approx(2 / 4)


def test_the_tfidf_baseline_has_one_threshold_for_all_names():
    baseline = TfidfBaseline({"the"})
    texts = {"a": "the coral reef", "b": "coral reef dive", "c": "the 陶芸家", "d": "陶芸家 kiln"}
    baseline.add("right", texts, [{"a", "b"}, {"c", "d"}])
    baseline.add("again", texts, [{"a", "b"}, {"c", "d"}])
    baseline.add("wrong", texts, [{id_} for id_ in texts])
    baseline.add("empty", {"a": ""}, [{"a"}])
    assert {name: round(each.f, 2) for name, each in baseline.best().items()} == {
        "right": 1,
        "again": 1,
        "wrong": 0.67,
        "empty": 1,
    }
