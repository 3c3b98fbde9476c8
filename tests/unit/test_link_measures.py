import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.evaluation.links import score_links
from esperson.linking.results import Candidate, LinkedMention


def answer(best, confidence, threshold, other="x"):
    candidates = (Candidate(best, "", confidence, 1, 0, 0), Candidate(other, "", 0, 1, 0, 0))
    return LinkedMention(0, 1, "", best if confidence >= threshold else None, confidence, candidates)


def test_a_worked_example():
    answers = [answer("a", 0.9, 0.5), answer("a", 0.8, 0.5, "b"), answer("a", 0.6, 0.5), answer("a", 0.2, 0.5)]
    answers += [answer("a", 0.1, 0.5), LinkedMention(0, 1, "", None, 0)]
    scores = score_links(answers, ["a", "b", None, "a", None, "c"], 0.5)
    assert (scores.precision, scores.recall, scores.f1) == pytest.approx((1 / 3, 1 / 4, 2 / 7))
    assert (scores.nil_accuracy, scores.candidate_recall) == (0.5, 0.75)
    assert (scores.best_f1, scores.best_threshold) == (0.5, 0.2)
    assert (scores.suggested_threshold, scores.recall_at_wanted_precision) == (0.9, 0.25)
    assert scores.calibration_error == pytest.approx((0.1 + 0.8 + 0.6 + 0.8 + 0.1) / 5)


@given(st.lists(st.tuples(st.sampled_from([0.1, 0.4, 0.7, 1.0]), st.sampled_from(["a", "b", None])), min_size=1))
def test_suggested_thresholds_do_what_they_promise(cases):
    def at(threshold):
        answers = [answer("a", confidence, threshold) for confidence, _ in cases]
        return score_links(answers, [gold for _, gold in cases], threshold, wanted_precision=0.6)

    scores = at(0.5)
    assert at(scores.best_threshold).f1 == pytest.approx(scores.best_f1)
    assert scores.best_f1 >= scores.f1
    if scores.suggested_threshold is not None:
        assert at(scores.suggested_threshold).precision >= 0.6
