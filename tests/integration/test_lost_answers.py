"""The cluster did the work, but its answer never came, or the job died before its next step."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Barrier

import pytest
from hypothesis import given
from hypothesis import settings as profile
from hypothesis import strategies as st

from esperson import Page, Record
from esperson.errors import EngineError
from esperson.store import drafts
from tests.proxy import behind_proxy, proxy

PAGES = [Page(f"p{at}", text=f"Ida Marsh filed report {at}.") for at in range(200)]
RECORDS = [Record(f"r{at}", f"Client {at}") for at in range(2100)]
GATEWAY_TIMEOUT = 504, b"<html>Gateway Time-out</html>"


def sizes(esperson, collection):
    return [(each.pages, each.records) for each in esperson.collections() if each.name == collection]


def indices(engine, collection):
    return list(engine.request("GET", f"/{engine.settings.prefix}.*.{collection}.*/_settings"))


def losing(is_lost, then=lambda call: GATEWAY_TIMEOUT):
    """Loses the answers to some scroll steps, by their number."""
    numbers = count()

    def answer(call):
        if call.is_scroll_step() and is_lost(next(numbers)):
            call.forward()
            return then(call)
        return None

    return answer


@pytest.fixture(scope="module")
def archive(esperson):
    esperson.index(PAGES, collection="archive")
    esperson.load_records(RECORDS, collection="archive")
    return "archive"


@pytest.mark.parametrize("then", [lambda call: GATEWAY_TIMEOUT, lambda call: call.forward()], ids=["504", "retried"])
@profile(max_examples=8)
@given(lost=st.sets(st.integers(0, 14), min_size=1, max_size=3))
def test_a_scan_gives_each_hit_once_whoever_retries_a_step(workspace, engine, archive, then, lost):
    with behind_proxy(engine, losing(lost.__contains__, then)) as far:
        hits = far.workspace.engine.scan(workspace.indices.alias("pages", archive), {"_source": False}, batch=30)
        assert sorted(hit["_id"] for hit in hits) == sorted(page.id for page in PAGES)


@pytest.mark.once
def test_a_sorted_scan_fails_rather_than_skip(workspace, engine, archive):
    with behind_proxy(engine, losing(lambda number: number == 0)) as far, pytest.raises(EngineError, match="504"):
        list(far.workspace.engine.scan(workspace.indices.alias("pages", archive), {"sort": ["id"]}, batch=30))


def test_a_rebuild_keeps_every_page_and_record(esperson, engine, archive):
    def answer(call):
        if "scroll=" in call.target and b'"_source":[' in call.body and call.path not in copied:
            copied.append(call.path)
        elif call.is_scroll_step() and len(lost) < len(copied):
            lost.append(call.forward())
            return GATEWAY_TIMEOUT
        return None

    copied, lost = [], []
    with behind_proxy(engine, answer) as far:
        assert far.rebuild_collection(archive).written == len(PAGES) + len(RECORDS)
    assert (len(lost), sizes(esperson, archive)) == (2, [(len(PAGES), len(RECORDS))])


@pytest.mark.once
def test_a_rebuild_that_keeps_losing_answers_changes_nothing(esperson, engine, archive):
    before = indices(engine, archive)
    answer = losing(lambda number: True, lambda call: call.forward())
    with behind_proxy(engine, answer) as far, pytest.raises(EngineError, match="of 200 documents"):
        far.rebuild_collection(archive)
    assert (indices(engine, archive), sizes(esperson, archive)) == (before, [(len(PAGES), len(RECORDS))])


@pytest.mark.once
@pytest.mark.parametrize("job", ["rebuild", "replace"])
def test_no_index_is_swapped_in_until_the_counts_agree(esperson, engine, collection, job):
    def answer(call):
        if call.path.endswith("/_bulk"):
            outcome = call.forward()
            engine.request("DELETE", call.path.replace("_bulk", "_doc/r1"))
            return outcome
        return None

    esperson.load_records(RECORDS[:3], collection=collection)
    with behind_proxy(engine, answer) as far, pytest.raises(EngineError, match="2 of the 3 records"):
        if job == "rebuild":
            far.rebuild_collection(collection)
        else:
            far.load_records(RECORDS[:3], collection=collection, replace=True)
    assert esperson.load_records(RECORDS[:4], collection=collection).unchanged == 3


def test_changes_that_are_sent_twice_are_made_once(esperson, engine, collection):
    seen = set()

    def answer(call):
        changes = call.method == "PUT" or call.path.endswith(("/_aliases", "/_bulk"))
        if changes and (key := (call.target, call.body)) not in seen:
            seen.add(key)
            call.forward()
            return GATEWAY_TIMEOUT
        return None

    with behind_proxy(engine, answer) as far:
        assert far.load_records(RECORDS[:3], collection=collection).added == 3
        assert far.load_records(RECORDS[1:5], collection=collection, replace=True).added == 2
    assert (len(indices(engine, collection)), sizes(esperson, collection)) == (1, [(0, 4)])


def test_first_loads_at_once_all_land(esperson, collection):
    together = Barrier(3)

    def load(page):
        together.wait()
        return esperson.index(page, collection=collection).added

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(load, PAGES[:3])) == [1, 1, 1]


def test_a_rebuild_killed_in_its_write_block_holds_up_no_later_load(esperson, engine, environment, collection):
    def answer(call):
        if "/_block/" in call.path:
            outcome = call.forward()
            with pytest.raises(EngineError, match="rebuild") as refused:
                esperson.load_records(RECORDS[5], collection=collection)
            while_alive.append(str(refused.value))
            rebuild.kill()
            return outcome
        return None

    while_alive = []
    esperson.load_records(RECORDS[:2], collection=collection)
    with proxy(engine, answer) as url:
        command = [sys.executable, "-m", "esperson", "collections", "rebuild", collection, "--url", url]
        rebuild = subprocess.Popen(command, env=environment)
        assert rebuild.wait() < 0
    assert "disk" not in while_alive[0]
    assert esperson.load_records(RECORDS[2], collection=collection).added == 1
    assert (len(indices(engine, collection)), sizes(esperson, collection)) == (1, [(0, 3)])


@pytest.mark.once
def test_a_draft_from_another_machine_lasts_as_long_as_its_heartbeat(esperson, engine, cli, collection, monkeypatch):
    started = int(time.time()) - 3600
    monkeypatch.setattr(drafts, "new_generation", lambda: f"{started}-e15e-1-0")
    monkeypatch.setattr(drafts, "_HEARTBEAT_SECONDS", 0.05)
    with esperson.workspace.indices.draft("pages", collection) as draft:
        while "in_use_at" not in json.dumps(engine.request("GET", f"/{draft.name}/_mapping")):
            time.sleep(0.05)
        monkeypatch.setattr(drafts, "_HEARTBEAT_SECONDS", 60)
        assert f"pages of {collection}" in cli("collections").stderr
        assert indices(engine, collection) == [draft.name]

        esperson.workspace.indices.note(draft, in_use_at=started)
        esperson.collections()
        assert indices(engine, collection) == []
