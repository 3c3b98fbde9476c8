"""How the hits are grouped, on fictional namesakes."""

import random
from dataclasses import replace

import pytest

from esperson import Esperson, EspersonError, Page
from esperson.evaluation.groups import score
from esperson.features.pages.packed import identity_of
from esperson.grouping.settings import PAPER
from esperson.text.folding import terms
from tests import namesakes
from tests.namesakes import found_ids, grouped_ids, truth

HOLT = "Marian Holt"
METHODS = ("default", "paper")
RECORDS = [
    {"id": "biologist", "name": HOLT, "description": "Marine biologist at Westhaven University; coral bleaching."},
    {"id": "striker", "name": HOLT, "description": "Striker for Redmoor Rovers, winner of the Pennine Cup."},
    {"id": "dentist", "name": HOLT, "description": "Dentist in Tucson."},
]


@pytest.fixture(scope="module")
def everyone(esperson):
    """One collection with both languages."""
    assert not esperson.index(namesakes.pages(*namesakes.FILES), collection="namesakes").problems
    return "namesakes"


@pytest.fixture(scope="module")
def linked(esperson):
    esperson.index(namesakes.pages(HOLT), collection="linked")
    esperson.load_records(RECORDS, collection="linked")
    return "linked"


@pytest.fixture
def requests(engine, monkeypatch):
    """The paths of the requests that any engine makes from here on."""
    paths, send = [], type(engine).request

    def noting(self, method, path, *arguments, **options):
        paths.append(path)
        return send(self, method, path, *arguments, **options)

    monkeypatch.setattr(type(engine), "request", noting)
    return paths


def records_of(found):
    return {tuple(sorted(hit.id for hit in each.hits)): each.record and each.record.id for each in found.groups}


@pytest.mark.parametrize("name", namesakes.FILES)
def test_the_default_tells_namesakes_apart(esperson, everyone, name):
    assert grouped_ids(esperson.search(name, collection=everyone)) == truth(name)


@pytest.mark.parametrize("name", namesakes.FILES)
def test_the_papers_method_mixes_no_two_people_and_finds_most_pairs(esperson, everyone, name):
    scores = score(grouped_ids(esperson.search(name, collection=everyone, method="paper")), truth(name))
    assert scores.precision == 1
    assert scores.recall > 0.7


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("name", "employer"), [(HOLT, "Westhaven University"), ("田中太郎", "北嶺大学")])
def test_a_group_shows_why_it_is_one(esperson, everyone, name, employer, method):
    found = esperson.search(name, collection=everyone, method=method)
    texts = {page.id: terms(f"{page.title} {page.text}") for page in namesakes.pages(name)}
    (academic,) = (group for group in found.groups if group.hits[0].id in truth(name)[0])
    assert employer in academic.label
    for group in found.groups:
        assert [hit.rank for hit in group.hits] == sorted(hit.rank for hit in group.hits)
        assert all(terms(hit.snippet[slice(*hit.marks[0])]) == terms(name) for hit in group.hits)
        for evidence in group.evidence:
            assert terms(name) not in terms(evidence.text)
            assert all(identity_of(terms(evidence.text)) in texts[id_] for id_ in evidence.hits)


@pytest.mark.parametrize("expansion", ["soft", "hard"])
def test_stage_two_pulls_in_a_page_and_names_the_term(esperson, everyone, expansion):
    def doctor(expansion):
        found = esperson.search("佐藤恵", collection=everyone, method=replace(PAPER, expansion=expansion))
        return next(group for group in found.groups if "sato-megumi-b0" in {hit.id for hit in group.hits})

    before, after = doctor(None), doctor(expansion)
    (added,) = (hit for hit in after.hits if hit.id not in {hit.id for hit in before.hits})
    assert (added.id, added.added_by) == ("sato-megumi-b1", "食物アレルギー")
    assert [(each.text, each.hits) for each in after.evidence if each.kind == "query"] == [
        (added.added_by, (added.id,))
    ]


@pytest.mark.parametrize("method", ["default", pytest.param("paper", marks=pytest.mark.once)])
def test_the_order_of_hits_and_of_indexing_changes_no_group(esperson, everyone, method):
    pages = namesakes.pages("Owen Pryce")
    random.Random(0).shuffle(pages)
    given = esperson.rerank(pages, "Owen Pryce", method=method)
    assert grouped_ids(given) == grouped_ids(esperson.search("Owen Pryce", collection=everyone, method=method))
    assert all(pages[hit.rank - 1].id == hit.id for group in given.groups for hit in group.hits)


def test_rerank_takes_ids_or_the_engines_own_hits(esperson, engine, settings, everyone):
    query = {"query": {"match": {"terms": "holt"}}}
    hits = engine.search(f"{settings.prefix}-pages-{everyone}", query)["hits"]["hits"]
    found = esperson.rerank(hits, HOLT, collection=everyone)
    assert grouped_ids(found) == truth(HOLT)
    assert esperson.rerank([hit["_id"] for hit in hits], HOLT, collection=everyone) == found


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("known", [[], truth(HOLT)[0]])
def test_a_hit_without_features_is_still_returned(esperson, everyone, method, known):
    hits = [{"_id": "new", "_source": {"title": "Not indexed yet"}}, *known]
    first, *rest = esperson.rerank(hits, HOLT, collection=everyone, method=method).groups
    assert (first.label, [hit.id for hit in first.hits]) == ("Not indexed yet", ["new"])
    assert len(rest) == bool(known)


@pytest.mark.once
def test_no_hits_give_no_groups(esperson, everyone):
    assert esperson.rerank([], HOLT).groups == esperson.rerank([], HOLT, collection=everyone).groups == ()


@pytest.mark.parametrize("method", METHODS)
def test_round_trips_do_not_grow_with_the_hits(esperson, everyone, linked, requests, method):
    for name, collection, most in (("Owen Pryce", everyone, 3), ("佐藤恵", everyone, 3), (HOLT, linked, 5)):
        requests.clear()
        esperson.search(name, collection=collection, method=method)
        assert 2 <= len(requests) <= most


FURNITURE = {
    "one site": lambda page: replace(page, url=f"https://eastmarchcourier.example/news/{page.id.encode().hex()}"),
    "a footer": lambda page: replace(page, text=f"{page.text}\nCopyright The Eastmarch Courier. 無断転載を禁じます"),
    "a title's tail": lambda page: replace(page, title=f"{page.title} | Eastmarch Courier"),
}


@pytest.mark.once
@pytest.mark.parametrize("furniture", FURNITURE)
@pytest.mark.parametrize("name", [HOLT, "佐藤恵"])
def test_what_a_site_puts_on_every_page_joins_no_namesakes(esperson, name, furniture):
    found = esperson.rerank(map(FURNITURE[furniture], namesakes.pages(name)), name)
    assert grouped_ids(found) == sorted(truth(name))


@pytest.mark.once
def test_a_hundred_pages_about_one_person_keep_the_employer(esperson, collection):
    generator = random.Random(0)
    topics = "budget hiring turbines exports safety pensions robots welding apprentices tariffs steel".split()  # noqa: SIM905
    texts = [
        f"Nadia Ferrow of Kestrelworks Ltd spoke about {' and '.join(generator.sample(topics, 2))} at meeting {number}."
        for number in range(100)
    ]
    esperson.index([{"text": text} for text in texts], collection=collection)
    for method in METHODS:
        (group,) = esperson.search("Nadia Ferrow", collection=collection, method=method).groups
        assert len(group.hits) == 100
        assert any("Kestrelworks" in each.text for each in group.evidence)


@pytest.mark.parametrize("separator", [pytest.param("\n", marks=pytest.mark.once), " "], ids=["many lines", "one line"])
def test_a_name_near_the_end_of_a_very_long_page_is_grouped_by_what_is_near_it(esperson, collection, separator):
    filler = [f"lot {number} was sold for {number * 7} crowns to bidder {number % 97}" for number in range(8000)]
    pages = namesakes.pages(HOLT)
    long_page = Page("long", title="Auction", text=separator.join([*filler, pages[3].text, *filler[:5]]))
    esperson.index([*pages, long_page], collection=collection)
    for method in METHODS:
        found = esperson.search(HOLT, collection=collection, method=method)
        assert ["long", *truth(HOLT)[1]] in grouped_ids(found)
        (hit,) = (hit for group in found.groups for hit in group.hits if hit.id == "long")
        assert hit.snippet[slice(*hit.marks[0])] == HOLT


@pytest.mark.parametrize("method", METHODS)
def test_groups_are_linked_and_a_namesake_without_a_record_is_not(esperson, linked, method):
    found = esperson.search(HOLT, collection=linked, method=method)
    assert records_of(found) == dict(zip(map(tuple, truth(HOLT)), ["biologist", "striker", None, None], strict=True))


def test_a_search_by_record_leaves_out_the_namesakes(esperson, linked):
    assert found_ids(esperson.search_record("striker", collection=linked)) == set(truth(HOLT)[1])
    assert esperson.search_record("dentist", collection=linked).groups == ()


@pytest.mark.once
def test_groups_of_one_record_merge(esperson, collection):
    biologist, _, baker, _ = truth(HOLT)
    both = "Marine biologist at Westhaven University. Bakes sourdough bread at the Juniper Oven with Teo Marchetti."
    esperson.index(namesakes.pages(HOLT), collection=collection)
    esperson.load_records([{"id": "both", "name": HOLT, "description": both}], collection=collection)
    for method in METHODS:
        assert records_of(esperson.search(HOLT, collection=collection, method=method))[*biologist, *baker] == "both"


@pytest.mark.once
def test_stage_two_does_not_join_groups_of_different_records(esperson, collection):
    def groups():
        return records_of(esperson.search("佐藤恵", collection=collection, method="paper"))

    doctor = truth("佐藤恵")[1]
    phones = {doctor[0]: "03-5550-1234", doctor[1]: "06-6550-9876"}
    pages = [replace(page, text=page.text + phones.get(page.id, "")) for page in namesakes.pages("佐藤恵")]
    esperson.index(pages, collection=collection)
    assert tuple(doctor) in groups()
    records = [{"id": id_, "name": "佐藤恵", "phone": phone} for id_, phone in phones.items()]
    esperson.load_records(records, collection=collection)
    assert groups().items() >= {((doctor[0], *doctor[2:]), doctor[0]), ((doctor[1],), doctor[1])}


@pytest.mark.once
@pytest.mark.parametrize(
    ("name", "form", "rows"),
    [
        (
            "Ruth Amberly",
            "Name: Ruth Amberly\nJob title: {}\nOrganisation: {}\nHome town: {}\nMember since: {}",
            [("florist", "Petalworks", "Ludlow", 2011), ("welder", "Ironbay Yard", "Greenock", 2019)],
        ),
        (
            "森下恵子",
            "氏名：森下恵子\n職業：{}\n勤務先：{}\n出身地：{}\n入会年度：{}",
            [("獣医", "みなと動物病院", "函館", 2011), ("税理士", "青葉会計", "松山", 2019)],
        ),
    ],
)
def test_the_labels_of_a_form_join_no_namesakes(esperson, name, form, rows):
    pages = [Page(str(number), text=form.format(*row)) for number, row in enumerate(rows)]
    assert grouped_ids(esperson.rerank(pages, name)) == [["0"], ["1"]]


@pytest.mark.once
def test_pages_with_the_keys_of_different_records_stay_apart(esperson, collection):
    text = "Ruth Amberly is a florist at Petalworks in Ludlow, and makes wedding bouquets. {}"
    phones = {"1": "01584 550 141", "2": "01584 550 902"}
    esperson.index(
        [Page(id_, text=text.format(f"Call her on {phone}.")) for id_, phone in phones.items()], collection=collection
    )
    assert grouped_ids(esperson.search("Ruth Amberly", collection=collection)) == [["1", "2"]]
    records = [{"id": id_, "name": "Ruth Amberly", "phone": phone} for id_, phone in phones.items()]
    esperson.load_records(records, collection=collection)
    assert records_of(esperson.search("Ruth Amberly", collection=collection)) == {("1",): "1", ("2",): "2"}


@pytest.mark.once
def test_a_collections_everyday_words_are_no_evidence(esperson, collection):
    formula = "{} appeared before Fenwick Magistrates, pleaded guilty and was ordered to pay costs over {}."
    offences = ["poaching salmon", "forged cheques"]
    pages = [Page(str(number), text=formula.format("Ruth Amberly", each)) for number, each in enumerate(offences)]
    others = [Page(f"x{number}", text=formula.format("A defendant", f"case {number}")) for number in range(60)]
    assert grouped_ids(esperson.rerank(pages, "Ruth Amberly")) == [["0", "1"]]
    esperson.index(pages + others, collection=collection)
    assert grouped_ids(esperson.search("Ruth Amberly", collection=collection)) == [["0"], ["1"]]


@pytest.mark.once
def test_unseen_pages_are_grouped_without_an_engine_and_without_the_sentence_model(settings, requests):
    with Esperson(replace(settings, sentence_model="none")) as esperson:
        assert grouped_ids(esperson.rerank(namesakes.pages(HOLT), HOLT)) == truth(HOLT)
    assert not requests


@pytest.mark.once
def test_a_folder_without_the_sentence_model_is_refused_with_the_remedy(settings, tmp_path):
    esperson = Esperson(replace(settings, sentence_model=str(tmp_path)))
    with pytest.raises(EspersonError, match="ESPERSON_SENTENCE_MODEL"):
        esperson.rerank(namesakes.pages(HOLT), HOLT)
