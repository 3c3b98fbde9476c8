"""Hits past the first ones: paging, and namesakes behind a famous person."""

import random

import pytest

from esperson import EspersonError
from esperson.store import further_queries

NAME = "Imogen Farrow"
STRIKER = (
    "scored twice for Harchester United",
    "is the striker and captain of Harchester United",
    "trained with coach Pavel Novotny before the cup final",
    "missed a penalty at Dragon Lane stadium",
    "signed a new contract as striker under Pavel Novotny",
    "led the league in goals and assists",
)
SINGER = (
    "sang Tosca at the Verona Opera",
    "is a soprano with the Verona Opera",
    "recorded Puccini arias with conductor Mika Salonen",
    "gave a soprano recital of Puccini with Mika Salonen",
)
FOOTER = "Copyright Tidewater Gazette. Subscribe to our newsletter and podcasts."
BEEKEEPER = [f"{NAME} keeps bees at Thistledown Apiary in Ludlow, and sells heather honey. Hive {n}." for n in range(5)]


def famous(deeds, count, mentions):
    chance = random.Random(count)
    return [
        " ".join([*(f"{NAME} {deed}." for deed in chance.sample(deeds, 3)), f"{NAME}." * mentions, f"Report {n}."])
        for n in range(count)
    ]


@pytest.fixture(scope="module")
def crowded(esperson):
    people = {"striker": famous(STRIKER, 130, 4), "singer": famous(SINGER, 50, 0), "beekeeper": BEEKEEPER}
    pages = [
        {"id": f"{who}-{n}", "text": f"{text}\n{FOOTER}"}
        for who, texts in people.items()
        for n, text in enumerate(texts)
    ]
    esperson.index(pages, collection="crowded")
    return [page["id"] for page in pages]


def test_a_private_person_is_found_behind_two_famous_ones(esperson, crowded):
    found = esperson.search(NAME, collection="crowded", size=60)
    assert (found.total, found.grouped, found.unseen, found.next) == (185, 60, 125, 60)
    people = [{hit.id.partition("-")[0] for hit in group.hits} for group in found.groups]
    assert all(len(each) == 1 for each in people)
    assert set().union(*people) == {"striker", "singer", "beekeeper"}
    assert len(found.groups[people.index({"beekeeper"})].hits) == 5


@pytest.mark.parametrize("window", [10_000, 100])
def test_paging_gives_each_hit_once(esperson, crowded, monkeypatch, window):
    monkeypatch.setattr(further_queries, "RESULT_WINDOW", window)
    ranks, offset = set(), 0
    while offset is not None:
        found = esperson.search(NAME, collection="crowded", size=60, offset=offset)
        ranks |= {(hit.rank, hit.id) for group in found.groups for hit in group.hits}
        assert found.unseen == found.total - len(ranks)
        offset = found.next
    assert sorted(rank for rank, _ in ranks) == list(range(1, len(crowded) + 1))
    assert sorted(id_ for _, id_ in ranks) == sorted(crowded)


def test_the_command_says_how_to_go_on(cli, crowded):
    assert "35 hits unseen. --offset 150 shows the next." in cli("search", NAME, "-c", "crowded").stdout


def test_offsets_outside_the_hits(esperson, crowded):
    assert esperson.search(NAME, collection="crowded", offset=500).groups == ()
    with pytest.raises(EspersonError, match="offset is -1"):
        esperson.search(NAME, collection="crowded", offset=-1)
