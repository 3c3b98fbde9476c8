import json
from dataclasses import replace

import pytest

from esperson import Esperson, SourceIndex
from esperson.api.screen.screener import Screener
from esperson.errors import EngineError, NotFoundError
from esperson.store.ruling_out import any_hits
from tests.clients import CELLO, LATER, NAME, NAME_ONLY, PAGES, RECORDS, VET, fill, group_of, ids, screened

STATUSES = {"vet": "match", "pilot": "match", "nurse": "namesakes only", "nobody": "no hits"}


@pytest.fixture(scope="module")
def clients(esperson):
    return fill(esperson, "screened-clients")


def changes(esperson, collection, **options):
    return {
        each.id: (set(each.new), set(each.left)) for each in esperson.screen(collection=collection, new=True, **options)
    }


def test_every_record_gets_a_status_under_all_of_its_names(esperson, clients):
    run = esperson.screen(collection=clients)
    results = {each.id: each for each in run}
    assert run.records == len(RECORDS) and {id_: each.status for id_, each in results.items()} == STATUSES
    assert set(results["vet"].pages("match")) == VET and results["vet"].total == 7
    assert set(results["pilot"].pages("match")) == {"pilot-1", "pilot-2"}
    assert "employer" in {
        each.field for each in results["vet"].groups[0].candidates[0].facts if each.verdict == "agrees"
    }
    assert list(map(ids, esperson.search_record("pilot", collection=clients).groups)) == [{"pilot-1", "pilot-2"}]
    with pytest.raises(NotFoundError, match="no record 'vett'"):
        esperson.screen(["vet", "vett"], collection=clients)


def test_ruling_out_misses_no_name_that_others_crowd_out(engine, settings, clients, monkeypatch):
    monkeypatch.setattr("esperson.store.ruling_out._HITS_A_SEARCH", 2)
    monkeypatch.setattr("esperson.store.ruling_out._CLAUSES_A_SEARCH", 7)
    words = ["mirela", "zebra", "oakes", "blacksmith", "quince", "codicil", "landed", "yak", "utrecht", "thanked"]
    wanted = [[], *([{"term": {"terms": word}}] for word in words)]
    expected = [False, *(any(word in page["text"].lower() for page in PAGES) for word in words)]
    assert any_hits(engine, f"{settings.prefix}-pages-{clients}", wanted) == expected


def test_documents_of_an_existing_index_count_before_they_have_features(esperson, engine, settings, collection):
    index = f"{settings.prefix}_news_{collection}"
    for page in PAGES[:3]:
        engine.request("PUT", f"/{index}/_doc/{page['id']}", {"body": page["text"]}, refresh=True)
    esperson.index_from(SourceIndex(index, ("body",)), collection=collection)
    esperson.load_records(RECORDS, collection=collection)
    engine.request("PUT", f"/{index}/_doc/late", {"body": "Toby Ashgrove was arrested."}, refresh=True)
    results = {each.id: each for each in esperson.screen(collection=collection)}
    assert [each.status for each in results.values()] == ["match", "possible", "no hits", "no hits"]
    assert "--from-index" in results["pilot"].problem


def test_doubt_is_never_shown_as_clear(esperson, collection):
    fill(esperson, collection, [NAME_ONLY, {"id": "star", "name": "☆"}])
    unknown, star = esperson.screen(["unknown", "star"], collection=collection)
    assert unknown.status == "possible" and unknown.groups and not unknown.problem
    assert star.status == "possible" and "no letters" in star.problem
    found = esperson.search_record("unknown", collection=collection)
    assert not found.groups and found.possible == len(unknown.pages("possible"))


def test_a_client_is_found_behind_a_famous_namesake_and_a_cut_is_reported(esperson, collection):
    text = f"{NAME} sang. {NAME} is a soprano, and {NAME} toured with the opera, night %d."
    famous = [{"id": f"star-{number}", "title": NAME, "text": text % number} for number in range(20)]
    esperson.index(famous, collection=collection)
    fill(esperson, collection, [RECORDS[0], {"id": "absent", "name": NAME, "occupation": "welder", "born": "1950"}])
    vet, absent = esperson.screen(["vet", "absent"], collection=collection, size=5)
    assert set(vet.pages("match")) == VET
    assert absent.status == "possible" and "5 likeliest of 27" in absent.problem


def test_a_failed_search_is_in_doubt_and_keeps_the_last_run(esperson, collection, monkeypatch):
    list(esperson.screen(collection=fill(esperson, collection)))
    esperson.index(LATER, collection=collection)
    usual = Screener.groups

    def failing(screener, record):
        if record.id == "vet":
            raise EngineError("Some shards did not answer.")
        return usual(screener, record)

    with monkeypatch.context() as patch:
        patch.setattr(Screener, "groups", failing)
        (failed,) = esperson.screen(collection=collection, new=True)
    assert (failed.status, failed.left) == ("possible", ()) and "shards" in failed.problem
    assert changes(esperson, collection) == {"vet": ({"vet-0"}, set())}


def test_new_gives_what_changed_since_the_last_finished_run(esperson, collection):
    assert changes(esperson, fill(esperson, collection))["vet"] == (VET, set())
    esperson.index(PAGES, collection=collection)
    assert changes(esperson, collection) == {}

    esperson.index([{**page, "date": "1999-01-01"} for page in LATER], collection=collection)
    esperson.delete_pages(["pilot-1", "pilot-2"], collection=collection)
    expected = {"vet": ({"vet-0"}, set()), "pilot": (set(), {"pilot-1", "pilot-2"})}
    stopped = esperson.screen(collection=collection, new=True)
    assert list(map(ids, next(stopped).groups)) == [{"vet-0"}]
    stopped.close()
    assert changes(esperson, collection, remember=False) == expected
    list(esperson.screen(["vet"], collection=collection))
    assert changes(esperson, collection) == {"pilot": expected["pilot"]}

    esperson.rebuild_collection(collection)
    assert changes(esperson, collection) == {}
    esperson.index([{**PAGES[0], "text": PAGES[0]["text"] + " She was arrested."}], collection=collection)
    assert changes(esperson, collection) == {"vet": ({"vet-1"}, set())}


def test_a_groups_id_stays_as_pages_arrive_and_a_search_writes_nothing(esperson, engine, settings, collection):
    before = esperson.search(NAME, collection=fill(esperson, collection))
    esperson.index(LATER, collection=collection)
    esperson.rebuild_collection(collection)
    after = esperson.search("OAKES, Mirela", collection=collection)
    assert ids(group_of(after, "cello-1")) == CELLO | {"cello-0"}
    assert len({group.id for group in after.groups}) == len(after.groups)
    assert [group_of(after, group.hits[0].id).id for group in before.groups] == [group.id for group in before.groups]
    assert screened(esperson, collection, "vet").groups[0].id == group_of(before, "vet-1").id
    assert len(engine.request("GET", f"/{settings.prefix}.*.{collection}.*/_settings")) == 2


@pytest.mark.once
def test_worker_processes_give_the_same_results_in_the_same_order(esperson, settings, collection, monkeypatch):
    table = [{**RECORDS[number % 4], "id": str(number)} for number in range(24)]
    alone = list(esperson.screen(collection=fill(esperson, collection, table)))
    monkeypatch.setattr("esperson.api.screen.batches._JOBS_WORTH_NO_WORKER", 1)
    with Esperson(replace(settings, workers=2)) as parallel:
        assert list(parallel.screen(collection=collection)) == alone
    assert [each.id for each in alone] == [each["id"] for each in table]


@pytest.mark.once
def test_the_commands(cli, esperson, collection, tmp_path):
    fill(esperson, collection, [*RECORDS[1:], NAME_ONLY, {"id": "star", "name": "☆"}])
    done = cli("screen", "-c", collection, "--json", "--report", tmp_path / "report.html", status=1)
    lines = list(map(json.loads, done.stdout.splitlines()))
    assert [line["status"] for line in lines] == ["match", "namesakes only", "no hits", "possible", "possible"]
    assert (
        "1 of the records could not be screened" in done.stderr
        and "Wrenfield" in (tmp_path / "report.html").read_text()
    )
    assert "Possible, and not shown" in cli("search", "--record", "unknown", "-c", collection).stdout
    cli("review", "confirm", "unknown", "judge-1", "-c", collection, "--note", "Seen her passport")
    shown = cli("screen", "-c", collection, "--new", "--record", "unknown").stdout
    assert "judge-2" in shown and "1 changed since the last run: 1 match" in shown
    assert "Seen her passport" in cli("review", "reject", "unknown", "judge-1", "-c", collection, status=1).stderr
    exported = cli("review", "export", "-c", collection).stdout
    assert "judge-1" in cli("review", "undo", "-c", collection).stdout
    assert "1 written" in cli("review", "import", "-c", collection, stdin=exported).stdout
    assert cli("review", "list", "-c", collection, "--json").stdout == exported


@pytest.mark.once
def test_evaluation_scores_each_client_as_the_only_bearer(cli, tmp_path):
    clients = [RECORDS[0], NAME_ONLY, {"id": "absent", "name": NAME, "occupation": "welder", "employer": "Zorn Steel"}]
    for name, rows in (("hits", PAGES), ("clients", clients)):
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    pages = {"vet": sorted(VET), "unknown": sorted(CELLO), "absent": []}
    (tmp_path / "gold.json").write_text(
        json.dumps({"name": NAME, "judged": [p["id"] for p in PAGES], "clients": pages})
    )
    figures = json.loads(cli("eval", "screening", tmp_path, "--json").stdout)
    assert [figures[key] for key in ("page_f1", "false_alarms", "reach", "reviewed_page_f1")] == [0.5, 0, 1, 1]
