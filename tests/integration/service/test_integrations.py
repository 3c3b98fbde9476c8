"""Search applications, DataFrames and spaCy pipelines."""

import json

import pandas as pd
import pytest
import spacy

from esperson import EspersonError, to_rows
from tests.serving import NAME, PAGES, ids_by_group

PIANIST = "Jazz pianist Dana Whitlock has a new album on Halyard Records."


def search(service, **body):
    return service.post("/v1/collections/served/_search", params={"name": NAME}, json=body)


def test_each_hit_says_its_group(service):
    answer = search(service, size=12).json()
    members = {group["id"]: [hit["id"] for hit in group["hits"]] for group in answer["groups"]}
    assert len(members) == answer["groups_total"] == 4
    assert [hit["_id"] in members[hit["_group"]] for hit in answer["hits"]["hits"]] == [True] * 12


def test_groups_are_paged_and_carry_their_documents(service):
    everything = search(service, size=0).json()["groups"]
    answer = search(service, size=0, groups={"from": 1, "size": 2, "_source": ["title"]}).json()
    assert [group["id"] for group in answer["groups"]] == [group["id"] for group in everything[1:3]]
    assert answer["groups_total"] == 4
    assert all(hit["_source"] == {"title": hit["title"]} for group in answer["groups"] for hit in group["hits"])


@pytest.mark.once
@pytest.mark.parametrize("groups", [3, {"size": -1}, {"from": "1"}, {"sise": 1}])
def test_bad_paging_is_refused(service, groups):
    assert search(service, groups=groups).status_code == 400


def test_the_engines_own_response_is_grouped_without_a_collection(esperson, client, articles, cli, people):
    response = client.search(index=articles, query={"match": {"body": NAME}}, size=20)
    wanted = sorted(sorted(hit.id for hit in group.hits) for group in esperson.search(NAME, collection=people).groups)
    for given in (response, response["hits"]["hits"]):
        assert sorted(sorted(hit.id for hit in group.hits) for group in esperson.rerank(given, NAME).groups) == wanted
    printed = cli("group", "-", "--name", NAME, "--json", stdin=json.dumps(response.body, indent=2)).stdout
    assert ids_by_group(json.loads(printed)["groups"]) == wanted
    assert len(esperson.rerank(response, NAME, collection=people).groups) == len(wanted)


def test_a_threshold_turns_matches_into_possible_ones(service):
    def statuses(**options):
        groups = service.get("/v1/collections/served/search", params={"name": NAME, **options}).json()["groups"]
        return sorted((each["candidates"][0]["status"], bool(each["record"])) for each in groups if each["candidates"])

    assert statuses().count(("match", True)) == 3
    assert statuses(threshold=1).count(("possible", False)) >= 3


@pytest.mark.once
def test_results_become_frames(esperson, people):
    hits = pd.DataFrame(to_rows(esperson.search(NAME, collection=people)))
    assert sorted(hits["id"]) == sorted(page["id"] for page in PAGES)
    assert hits.groupby("record_id").size().to_dict() == {"0041": 4, "0187": 3, "0203": 3}
    mentions = pd.DataFrame(to_rows(esperson.link(PIANIST, collection=people))).set_index("mention")
    assert mentions.loc[NAME, "record_id"] == "0187"
    screened = pd.DataFrame(to_rows(esperson.screen(["0187"], collection=people, remember=False)))
    assert screened[["record_id", "status", "matching_pages"]].values.tolist() == [["0187", "match", 3]]
    with pytest.raises(EspersonError, match="no result"):
        to_rows("Dana")


@pytest.mark.once
def test_a_saved_spacy_pipeline_links_entities(esperson, people, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PERSON", "pattern": name} for name in (NAME, "Ivo Marsh")])
    nlp.add_pipe("esperson_linker", config={"collection": people})
    nlp.to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    nlp.get_pipe("esperson_linker").esperson = esperson
    documents = nlp.pipe([f"{PIANIST} Ivo Marsh reviewed it.", "", "Nobody is named."])
    assert [[entity.kb_id_ for entity in document.ents] for document in documents] == [["0187", "NIL"], [], []]
    assert nlp(PIANIST).ents[0].kb_id_ == "0187"
