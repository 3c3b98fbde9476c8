from itertools import combinations, count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from esperson.errors import InputError
from esperson.grouping.results import Evidence, Group, Hit
from esperson.linking.results import LinkedRecord
from esperson.review.contradictions import contradiction
from esperson.review.decisions import Decision
from esperson.review.implications import Implications
from esperson.review.marking import marked
from esperson.review.subjects import is_about
from esperson.values import Record

pytestmark = pytest.mark.once

NAME = "Mirela Oakes"
_numbers = count()


def decided(kind, pages, record=None, others=""):
    """Pages are single letters."""
    return Decision(f"d{next(_numbers)}", kind, NAME, record, tuple(pages), tuple(others), "ann", "2026-05-01T10:00")


def confirm(record, pages):
    return decided("confirm", pages, record)


def reject(record, pages, others=""):
    return decided("reject", pages, record, others)


def merge(pages):
    return decided("merge", pages)


def split(pages, others):
    return decided("split", pages, others=others)


@pytest.mark.parametrize(
    "decisions",
    [
        [confirm("1", "a"), reject("1", "ab")],
        [confirm("1", "a"), merge("ab"), merge("bc"), reject("1", "c")],
        [confirm("1", "a"), confirm("2", "b"), merge("ab")],
        [merge("ab"), split("a", "bc")],
        [confirm("1", "a"), confirm("1", "b"), split("a", "bc")],
        [split("a", "bc"), merge("ad"), merge("dc")],
    ],
)
def test_the_last_of_a_contradictory_set_is_refused_in_any_order(decisions):
    bystander = confirm("3", "z")
    for last in decisions:
        earlier = [each for each in decisions if each is not last]
        found = contradiction(last, [bystander, *earlier])
        assert found.earlier == earlier
        assert all(each.id in str(found) for each in earlier) and "ann" in str(found)


@pytest.mark.parametrize(
    "decisions",
    [
        pytest.param([confirm("1", "a"), confirm("1", "a")], id="said twice"),
        pytest.param([reject("1", "a"), confirm("2", "a")], id="a namesake's page"),
        pytest.param([confirm("1", "ab"), confirm("2", "ab"), merge("ab")], id="one person listed twice"),
        pytest.param([confirm("1", "ab"), confirm("2", "bc")], id="a page about father and son"),
        pytest.param([split("a", "bcd"), split("b", "cd"), merge("ab")], id="one stranger split off twice"),
        pytest.param([reject("1", "a", "bc"), reject("1", "b", "c"), merge("ab")], id="one stranger rejected twice"),
    ],
)
def test_decisions_that_can_all_be_true_are_accepted(decisions):
    assert [contradiction(each, decisions[:at]) for at, each in enumerate(decisions)] == [None] * len(decisions)


some_pages = st.sets(st.sampled_from("abcdefg"), min_size=1, max_size=3).map(sorted)
any_decision = st.one_of(
    st.builds(confirm, st.sampled_from("12"), some_pages),
    st.builds(reject, st.sampled_from("12"), some_pages),
    st.builds(merge, some_pages.filter(lambda pages: len(pages) > 1)),
    some_pages.filter(lambda pages: len(pages) > 1).map(lambda pages: split(pages[:1], pages[1:])),
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(any_decision, max_size=8), st.sampled_from(["1", "2", None]))
def test_accepted_decisions_can_always_be_obeyed_together(offered, first):
    accepted = []
    for each in offered:
        if not contradiction(each, accepted):
            accepted.append(each)
    implied = Implications(accepted)
    people = implied.people(first)
    assert all(one.isdisjoint(other) for one, other in combinations(people, 2))
    assert not any(pages & one and pages & other for pages in people for one, other in implied.apart(first))
    assert all(any(pages.issuperset(each.pages) for pages in people) for each in accepted if each.kind == "merge")
    assert all(pages.isdisjoint(implied.rejected.get(record, ())) for pages, record in people.items())
    if first in implied.confirmed:
        assert people[implied.confirmed[first]] == first


def test_a_rejected_page_that_expansion_pulled_into_a_match_is_taken_out_again():
    hits = tuple(Hit(page, "", "", "", rank, added_by="sled dogs") for rank, page in enumerate("ab", 1))
    group = Group("Vet", hits, (Evidence("query", "sled dogs", ("a",)),), LinkedRecord("1", NAME, 0.9), "g")
    alone, match = marked([group], Implications([reject("1", "a")]))
    assert (alone.record, [(hit.id, hit.decided) for hit in alone.hits]) == (None, [("a", "rejected")])
    assert (match.id, [hit.id for hit in match.hits], match.evidence) == ("g", ["b"], ())


def test_a_decision_follows_its_record_but_not_its_id():
    decision = confirm("1", "a")
    married = Record("1", "Mirela Stanciu", aliases=("OAKES, Mirela",))
    assert is_about(decision, ["Mirela Stanciu"], {"1": married})
    assert not is_about(decision, ["Tobias Oakes"], {"1": married})
    assert not is_about(decision, [NAME, "Piet Voss"], {"1": Record("1", "Piet Voss")})
    assert not is_about(decision, [NAME], {})


def test_deleting_pages_leaves_the_decision_about_the_rest():
    assert split("ab", "cd").without({"a", "c"}).pages == ("b",)
    assert split("ab", "cd").without({"a", "c"}).others == ("d",)
    assert merge("ab").without({"a"}) is None


@pytest.mark.parametrize(
    ("change", "remedy"),
    [
        ({"kind": "maybe"}, "review export"),
        ({"pages": "p1"}, "list of page ids"),
        ({"pages": []}, "one or more"),
        ({"record": None}, "`record`"),
        ({"at": "yesterday"}, "2026-01-31"),
        ({"note": ["x"]}, "`note`"),
    ],
)
def test_an_imported_decision_is_checked(change, remedy):
    good = {"id": "x", "kind": "confirm", "name": NAME, "record": "1", "pages": ["p1"], "at": "2026-05-01T12:00+02:00"}
    assert Decision.from_json(good).at == "2026-05-01T10:00:00.000000+00:00"
    with pytest.raises(InputError, match=remedy):
        Decision.from_json(good | change)
