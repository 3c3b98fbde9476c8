import pytest

from esperson.evaluation.screening import Offer, Outcome, Scores, next_question

pytestmark = pytest.mark.once

JUDGED = set("abcdef")


def test_the_measures_of_a_worked_example():
    half_right = Outcome.of([Offer("abx", True), Offer("c", False)], {"a", "c"}, JUDGED)
    too_far_down = Outcome.of([Offer(page, False) for page in "abcd"], {"d"}, JUDGED)
    accused = Outcome.of([Offer("a", True), Offer("b", False)], set(), JUDGED)
    unjudged_alarm = Outcome.of([Offer("x", True)], set(), JUDGED)
    assert Scores.of([half_right, too_far_down, accused, unjudged_alarm]) == Scores(0.25, 0.5, 0.5, 1.5, 2, 2)
    assert Scores.of([accused]).page_f1 is None


def test_the_reviewer_is_asked_about_one_judged_page_of_each_group():
    offers = [Offer("xab", True), Offer("y", False), Offer("cd", False)]
    assert [next_question(offers, JUDGED, asked) for asked in (set(), {"a"}, {"a", "c"})] == ["a", "c", None]
