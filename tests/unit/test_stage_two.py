from hypothesis import given
from hypothesis import strategies as st

from esperson.grouping.expansion import Cluster, Query, expand
from esperson.grouping.pipeline import merge_by_record
from esperson.linking.results import GroupLink, LinkedRecord

# Each page as its cluster and its terms, which are letters.
result_sets = st.lists(st.tuples(st.integers(0, 5), st.text("abcdefgh", max_size=3)), min_size=1, max_size=14)


def record(id_, confidence=0.9):
    return LinkedRecord(id_, "Ann Lee", confidence)


def run(clusters, texts, *, hard=False, small=1, needed=1):
    """A cluster's Q is the terms of its first page. Also returns the requests that were made."""
    requests = []

    def holders(terms, among):
        requests.append(list(terms))
        return {term: {page for page in among if term in texts[page]} for term in terms}

    def query(cluster):
        return Query(list(dict.fromkeys(texts[cluster.pages[0]])), dict.fromkeys(range(len(texts)), needed))

    given = [each if isinstance(each, Cluster) else Cluster(list(each)) for each in clusters]
    return expand(given, query, holders, small, hard=hard), requests


def pages_of(clusters):
    return [each.pages for each in clusters]


def split(result_set):
    owners, texts = zip(*result_set, strict=True)
    return [[page for page, own in enumerate(owners) if own == owner] for owner in sorted(set(owners))], texts


def as_specified(clusters, texts, hard):
    """One cluster and one query at a time."""
    remaining, left, done = [set(each) for each in clusters], set(range(len(texts))), []
    while left:
        cluster = min((each for each in remaining if each & left), key=lambda each: (-len(each), sorted(each)))
        remaining.remove(cluster)
        terms = set(texts[min(cluster)]) if len(cluster) > 1 else set()
        cluster |= {page for page in left if terms & set(texts[page])}
        left -= cluster
        remaining = [each - cluster for each in remaining] if hard else remaining
        done.append(sorted(cluster))
    return done


@given(result_sets, st.booleans())
def test_batched_expansion_gives_what_one_query_at_a_time_would(result_set, hard):
    clusters, texts = split(result_set)
    assert pages_of(run(clusters, texts, hard=hard)[0]) == as_specified(clusters, texts, hard)


@given(result_sets)
def test_hard_expansion_gives_a_partition(result_set):
    done, _ = run(*split(result_set), hard=True)
    assert sorted(page for each in done for page in each.pages) == list(range(len(result_set)))


@given(result_sets)
def test_soft_expansion_loses_no_page_and_asks_once(result_set):
    clusters, texts = split(result_set)
    done, requests = run(clusters, texts)
    assert {page for each in done for page in each.pages} == set(range(len(texts)))
    assert all(term in texts[page] for each in done for page, term in each.added.items())
    assert len(requests) <= 1


def test_a_page_stays_in_its_old_cluster_only_under_soft_expansion():
    clusters, texts = [[0, 1, 2], [3, 4], [5]], ["a", "", "", "a", "", "a"]
    assert pages_of(run(clusters, texts)[0]) == [[0, 1, 2, 3, 5], [3, 4]]
    assert pages_of(run(clusters, texts, hard=True)[0]) == [[0, 1, 2, 3, 5], [4]]


def test_an_absorbed_cluster_is_not_shown_twice():
    (only,), _ = run([[0, 1, 2], [3, 4]], ["ab", "", "", "b", "ba"])
    assert only.added == {3: "b", 4: "a"}


def test_small_clusters_ask_nothing():
    done, requests = run([[0, 1], [2]], "aaa", small=2)
    assert (pages_of(done), requests) == ([[0, 1], [2]], [])


def test_a_page_must_hold_as_many_terms_as_are_needed():
    assert pages_of(run([[0, 1], [2], [3]], ["ab", "", "a", "ab"], needed=2)[0]) == [[0, 1, 3], [2]]


@given(result_sets, st.sets(st.integers(0, 5)), st.booleans())
def test_pages_of_different_records_never_meet(result_set, linked, hard):
    clusters, texts = split(result_set)
    records = {page: str(number) for number, pages in enumerate(clusters) if number in linked for page in pages}
    given = [Cluster(pages, record(records[pages[0]]) if pages[0] in records else None) for pages in clusters]
    done, _ = run(given, texts, hard=hard)
    assert all(len({records[page] for page in each.pages if page in records}) <= 1 for each in done)
    shown = [each.record.id for each in done if each.record]
    assert sorted(shown) == sorted(set(records.values()))


def test_a_cluster_takes_the_record_of_a_lone_page_that_it_pulls_in():
    done, _ = run([[0, 1], Cluster([2], record("x")), Cluster([3], record("y"))], "aaaa")
    assert [(each.pages, each.record.id) for each in done] == [([0, 1, 2], "x"), ([3], "y")]


def test_clusters_of_one_record_merge_with_the_best_confidence():
    clusters = [Cluster(pages) for pages in ([0, 5], [1], [2], [3], [4])]
    merged = merge_by_record(
        clusters, list(map(GroupLink, [record("1", 0.6), None, record("1", 0.8), None, record("2")]))
    )
    assert [(each.pages, each.record) for each in merged] == [
        ([0, 2, 5], record("1", 0.8)),
        ([1], None),
        ([3], None),
        ([4], record("2")),
    ]
