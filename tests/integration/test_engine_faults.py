"""Faults of a real cluster. Nothing acknowledged is lost or doubled, and a part is never given as the whole."""

from contextlib import closing

import pytest

from esperson.errors import EngineError, NotFoundError
from esperson.store import bulk
from esperson.store.bulk import Write
from esperson.store.engine import Engine
from esperson.values import Report
from tests import servers

EVERYTHING = {"query": {"match_all": {}}}


@pytest.fixture(scope="module")
def two_nodes():
    # A queue that one request to several shards overflows, and a clock fine enough for short timeouts.
    options = {"thread_pool.write.size": 1, "thread_pool.write.queue_size": 1, "thread_pool.estimated_time_interval": 0}
    with servers.cluster(2, options=options) as cluster:
        yield cluster


@pytest.fixture
def frail(two_nodes):
    """The cluster by way of its first node, with both nodes up."""
    two_nodes.start()
    with closing(Engine(two_nodes.settings(url=two_nodes.nodes[0].url))) as engine:
        yield engine


@pytest.fixture
def alias(settings, collection):
    return f"{settings.prefix}-faults-{collection}"


def create(engine, alias, **settings):
    mappings = {"dynamic": "strict", "properties": {"number": {"type": "integer"}, "code": {"type": "keyword"}}}
    body = {"settings": {"number_of_replicas": 0, **settings}, "mappings": mappings, "aliases": {alias: {}}}
    engine.request("PUT", f"/{alias}.0", body, wait_for_active_shards="all")


def numbered(count):
    return [Write(str(number), {"number": number, "code": f"code-{number}"}) for number in range(count)]


def load(engine, alias, writes, report=None, progress=None):
    report = report or Report()
    bulk.write(engine, alias, writes, report, progress)
    return report


def stored(engine, alias):
    engine.refresh(alias)
    return sorted(hit["_source"]["number"] for hit in engine.scan(alias, EVERYTHING))


def test_a_rejected_item_is_named_and_the_rest_are_written(engine, alias):
    create(engine, alias)
    report = load(engine, alias, [Write("bad", {"number": "many"}), *numbered(3), Write("2", None)])
    assert (report.written, report.deleted, [problem.where for problem in report.problems]) == (3, 1, ["bad"])
    assert stored(engine, alias) == [0, 1]


@pytest.mark.parametrize("block", ["write", "read_only"])
def test_a_read_only_index_fails_the_load_and_keeps_serving(engine, alias, block):
    create(engine, alias)
    load(engine, alias, numbered(2))
    engine.refresh(alias)
    engine.request("PUT", f"/{alias}/_settings", {f"index.blocks.{block}": True})
    report = Report()
    try:
        with pytest.raises(EngineError, match="lift the block"):
            load(engine, alias, numbered(5), report)
        assert (report.written, engine.count(alias)) == (0, 2)
    finally:
        engine.request("PUT", f"/{alias}/_settings", {f"index.blocks.{block}": None})
    load(engine, alias, numbered(5))
    assert stored(engine, alias) == list(range(5))


def test_a_load_into_a_deleted_alias_makes_no_index(engine, alias):
    with pytest.raises(NotFoundError):
        load(engine, alias, numbered(1))
    assert engine.request("GET", f"/{alias}*") == {}


@pytest.mark.once
def test_items_that_get_429_are_sent_again(frail, collection):
    create(frail, collection, number_of_shards=4, **{"routing.allocation.require._name": "node0"})
    report = load(frail, collection, numbered(4000))
    pools = frail.request("GET", "/_nodes/node0/stats/thread_pool")["nodes"].values()
    assert sum(node["thread_pool"]["write"]["rejected"] for node in pools) > 0
    assert (report.written, report.problems) == (4000, [])
    assert stored(frail, collection) == list(range(4000))
    versions = {hit["_version"] for hit in frail.scan(collection, {"version": True})}
    assert versions == {1}


@pytest.mark.once
def test_a_search_that_times_out_is_an_error(frail, collection):
    create(frail, collection)
    load(frail, collection, numbered(10_000))
    frail.refresh(collection)
    slow = [{"wildcard": {"code": f"*{number}*"}} for number in range(200)]
    body = {"query": {"bool": {"should": slow}}, "track_total_hits": True, "timeout": "1ms"}
    with pytest.raises(EngineError, match=r"(?i)time"):
        frail.search(collection, body)
    with pytest.raises(EngineError, match="timed out"):
        frail.msearch(collection, [EVERYTHING, body])


@pytest.mark.once
def test_a_node_that_hangs_is_an_error(two_nodes, frail):
    node = two_nodes.nodes[1]
    (server,) = node.process.children()
    server.suspend()
    try:
        with (
            closing(Engine(two_nodes.settings(url=node.url, timeout=0.3))) as engine,
            pytest.raises(EngineError, match="ESPERSON_TIMEOUT"),
        ):
            engine.health()
    finally:
        server.resume()


@pytest.mark.once
def test_an_engine_killed_in_mid_load_keeps_what_it_acknowledged(two_nodes, frail, collection):
    node, writes, report = two_nodes.nodes[1], numbered(20_000), Report()
    create(frail, collection, **{"routing.allocation.require._name": "node1"})

    def killed_on_the_way():
        for position, write in enumerate(writes):
            # Two batches are acknowledged by now, and the third has just set off.
            if position == 15_000:
                node.kill()
            yield write

    with closing(Engine(two_nodes.settings(url=node.url))) as engine, pytest.raises(EngineError, match="Cannot reach"):
        load(engine, collection, killed_on_the_way(), report)
    assert 0 < report.written < len(writes)

    two_nodes.start()
    assert stored(frail, collection)[: report.written] == list(range(report.written))
    load(frail, collection, writes)
    assert stored(frail, collection) == list(range(len(writes)))


@pytest.mark.once
def test_no_read_hides_a_lost_shard(two_nodes, frail, collection):
    create(frail, collection, number_of_shards=2, **{"routing.allocation.total_shards_per_node": 1})
    load(frail, collection, numbered(100))
    frail.refresh(collection)
    under_way = frail.scan(collection, EVERYTHING, batch=10)
    next(under_way)

    two_nodes.nodes[1].kill()

    frail.request("GET", "/_cluster/health", wait_for_nodes=1)
    assert 0 < frail.request("POST", f"/{collection}/_search")["hits"]["total"]["value"] < 100
    for read in (
        lambda: list(under_way),
        lambda: list(frail.scan(collection, EVERYTHING)),
        lambda: frail.search(collection, EVERYTHING),
        lambda: frail.msearch(collection, [EVERYTHING]),
        lambda: frail.count(collection),
        lambda: frail.get(collection, [write.id for write in numbered(100)]),
    ):
        with pytest.raises(EngineError, match="health"):
            read()
