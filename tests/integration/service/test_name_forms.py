"""A search finds a name's other forms and no longer name, in esperson's index and in the user's own."""

import pytest

from tests.namesakes import found_ids

TEXTS = {
    "plain": "Margaret Moss sails a ketch.",
    "nickname": "Peggy Moss keeps bees.",
    "initials": "A trial by Moss MA, an oncologist.",
    "inside another": "Ida M. Moss drives a crane.",
    "maiden name": "Margaret Stone is a tax adviser at Quillon Partners in Exeter.",
    "short": "On Friday Ming Zhou spoke in Wuhan.",
    "long": "On Friday Xiao-Ming Zhou spoke in Wuhan.",
    "kanji": "医師の山本太一さんが講演した。",
    "a kanji after": "医師の山本太一郎さんが逮捕された。",
    "a kanji before": "大山本太一さんは歯科医だ。",
    "both": "山本太一郎は山本太一の父だ。",
    "senior": "Otis Crane Sr. farms in Lima.",
    "junior": "Otis Crane Jr. farms in Lima.",
    "romanised": "Yevgeny Zhukovsky runs a bank.",
}
HITS = {
    "Margaret Moss": {"plain", "nickname", "initials"},
    "Ming Zhou": {"short"},
    "山本太一": {"kanji", "both"},
    "Otis Crane Jr.": {"junior"},
    "Евгений Жуковский": {"romanised"},
}


@pytest.fixture(scope="module", params=["own", "existing"])
def pages(request, esperson, client, settings):
    collection = f"forms-{request.param}"
    if request.param == "own":
        esperson.index([{"id": id_, "text": text} for id_, text in TEXTS.items()], collection=collection)
    else:
        for id_, text in TEXTS.items():
            client.index(index=f"{settings.prefix}_forms", id=id_, document={"text": text})
        client.indices.refresh(index=f"{settings.prefix}_forms")
        esperson.index_from(f"{settings.prefix}_forms", collection=collection)
    return collection


@pytest.mark.parametrize(("name", "expected"), HITS.items())
def test_hits_and_their_total(esperson, pages, name, expected):
    found = esperson.search(name, collection=pages)
    assert (found_ids(found), found.total) == (expected, len(expected))


def test_looser_forms_rank_last(esperson, pages):
    assert found_ids(esperson.search("Margaret Moss", collection=pages, size=1)) >= {"plain"}


def test_a_record_is_found_under_a_name_in_its_remarks(esperson, pages):
    row = {"id": "1", "name": "Margaret Lowell", "employer": "Quillon Partners", "occupation": "tax adviser"}
    esperson.load_records([{**row, "city": "Exeter", "remarks": "a.k.a. STONE, Margaret"}], collection=pages)
    assert found_ids(esperson.search_record("1", collection=pages)) == {"maiden name"}
    (text,) = esperson.link("Peggy Stone, a tax adviser at Quillon Partners in Exeter, spoke.", collection=pages)
    assert text.mentions[0].record == "1"
