import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.errors import InputError
from esperson.features.analyser import Analysis, Entity
from esperson.features.mentions import longest_spans
from esperson.features.records.documents import record_document
from esperson.linking.excerpts import Excerpt
from esperson.linking.linker import answers, assess, mentions_at
from esperson.linking.name_match import match_of
from esperson.linking.page_context import KeyedPage
from esperson.linking.passages import Option, Passage
from esperson.linking.records import Counts, KnownRecord
from esperson.linking.settings import LinkingSettings
from esperson.linking.weights import fitted
from esperson.linking.windows import WantedTerms, Windows
from esperson.text.terms import terms_in
from esperson.values import Record, Span
from training.linking import probe
from training.linking.meanings import GROUPS, MENTIONS

VOCABULARY = "cardiologist Boston 1952 1890 film the , 大阪市 鎌倉の guitar ("
WORDS = st.lists(st.sampled_from(VOCABULARY.split()), max_size=8).map(" ".join)
NAMES = st.sampled_from(["Ann Lee", "Ann Marie Lee", "Annie Lee", "Lee", "Ann Lee Hospital"])


def scored(text, records, settings, counts=None, analysis=None):
    start = text.index("Ann Lee")
    (mention,) = mentions_at(Passage(text, "en", lambda *_: analysis), [Span(start, start + 7)])
    profiles = [KnownRecord.of({"_id": record.id, "_source": record_document(record, None)}) for record in records]
    mention.options = [Option(profile, match_of(mention.name, profile)) for profile in profiles]
    mention.find_shared_terms()
    return answers(assess([mention], counts or Counts(100, {}, {}), settings), settings, fitted("mentions"))[0]


@given(WORDS, WORDS, st.lists(st.tuples(NAMES, WORDS), min_size=1, max_size=5))
def test_confidences_are_probabilities_whatever_the_order_of_candidates(before, after, rows):
    records = [Record(str(at), name, description=about) for at, (name, about) in enumerate(rows)]
    answer = scored(f"{before} Ann Lee {after}", records, LinkingSettings())
    confidences = {each.id: each.confidence for each in answer.candidates}
    assert min(confidences.values()) >= 0
    assert sum(confidences.values()) <= 1.001
    assert answer.confidence == max(confidences.values())
    backwards = scored(f"{before} Ann Lee {after}", records[::-1], LinkingSettings())
    assert {each.id: each.confidence for each in backwards.candidates} == pytest.approx(confidences, abs=2e-4)


@given(WORDS, WORDS)
def test_identical_records_are_never_chosen_between(context, about):
    twins = [Record(id_, "Ann Lee", description=about) for id_ in "ab"]
    assert scored(f"Ann Lee {context}", twins, LinkingSettings(threshold=0)).record is None


def test_the_papers_confidence_is_strsim_times_support():
    text = "Ann Lee, Kyoto, Kyoto"
    analysis = Analysis(entities=[Entity(9, 14, "location"), Entity(16, 21, "location")])
    counts = Counts(1000, {"kyoto": 10, "tokyo": 100}, {})
    record = Record("1", "Ann Lee Hill", description="Kyoto, Tokyo")
    (best,) = scored(text, [record], LinkingSettings.of("paper"), counts, analysis).candidates
    assert best.support == pytest.approx(2 * math.log(100), abs=0.01)
    assert best.strsim == pytest.approx(1 - 4 / 10)
    assert best.confidence == pytest.approx(best.strsim * best.support, abs=0.01)
    assert best.cosine == pytest.approx(2 / math.sqrt(5), abs=0.001)


def test_the_shipped_weights_are_those_that_the_fit_makes():
    assert fitted("mentions").keys() == MENTIONS.keys()
    assert fitted("groups").keys() == GROUPS.keys()


def test_the_shipped_weights_are_not_stale():
    then, now = json.loads(probe.FILE.read_text()), probe.log_odds(fitted("mentions"), fitted("groups"))
    moved = [abs(before - after) > 0.5 for before, after in zip(then, now, strict=True)]
    assert sum(moved) <= len(moved) * 0.03, "The signals have changed. Run `python -m training.linking --write`."


@pytest.mark.parametrize("wrong", [{"threshold": 1.5}, {"threshold": math.nan}, {"candidates": 0}])
def test_impossible_settings_are_refused(wrong):
    with pytest.raises(InputError):
        LinkingSettings(**wrong)


@given(st.lists(st.builds(lambda start, size: Span(start, start + size), st.integers(0, 30), st.integers(1, 6))))
def test_chosen_spans_do_not_overlap_and_none_could_be_added(spans):
    kept = longest_spans(spans, preferred=())
    taken = [at for span in kept for at in range(span.start, span.end)]
    assert taken == sorted(set(taken))
    assert all(set(taken) & set(range(span.start, span.end)) for span in spans)


@pytest.mark.parametrize(
    "layout", ["{name}: {dish}. {phone}\n", "{name}\n{dish}\n{phone}\n", "{name} {phone} {dish}\n"]
)
def test_a_directory_gives_a_shop_only_its_own_entry(layout):
    shops = [("Aoi", "tempura"), ("Kiku", "ramen"), ("Ume", "curry")]
    text = "".join(
        layout.format(name=name, dish=dish, phone=f"03-1234-000{at}") for at, (name, dish) in enumerate(shops)
    )
    about = " ".join(KeyedPage({"title": "Guide", "text": text}).text_about("tel:312340001", "Kiku"))
    assert [word for word in ("Guide", "tempura", "ramen", "curry") if word in about] == ["ramen"]


@given(WORDS, WORDS, st.sampled_from(["Ann Lees", "Amy Lee", "Ann Lee Ltd"]))
def test_no_context_outvotes_a_name_that_conflicts(before, after, name):
    context = f"{before} {after}"
    record = Record("1", name, columns={"occupation": "cardiologist", "notes": context})
    answer = scored(f"{before} Dr Ann Lee, a cardiologist, {after}", [record], LinkingSettings(threshold=0))
    assert (answer.record, answer.reason, answer.confidence) == (None, "conflict", 0)


@given(st.lists(st.sampled_from([*VOCABULARY.split()[:7], "Mercy Hospital", "Mercy", "(guitar)", "NAME"]), max_size=25))
def test_a_page_gives_the_terms_that_reading_all_of_it_would(words):
    text = " ".join(["NAME", *words])
    wanted = {term for term, _, _ in terms_in("cardiologist, 1952, guitar, Mercy Hospital")}
    found = Windows(Excerpt(text, [Span(0, 4)])).find(WantedTerms(wanted))
    nearest = {term: start for term, start, _ in reversed(list(terms_in(text))) if term in wanted}
    assert {term: each.start for term, each in found.items()} == nearest
