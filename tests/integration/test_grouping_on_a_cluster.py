from dataclasses import replace

import pytest

from esperson import Esperson, Page
from tests import namesakes, servers
from tests.namesakes import grouped_ids, truth

pytestmark = pytest.mark.once

NAME = "Owen Pryce"


def test_shards_change_no_group_and_searches_outlive_a_node(esperson, collection):
    pages = namesakes.pages(NAME)
    filler = "\n".join(f"lot {number} was sold" for number in range(2000))
    pages.append(Page("long", text=f"{filler}\n{pages[0].text}"))
    ids = [page.id for page in pages]

    def results(client):
        """A group's id comes from its oldest page, so it depends on the order of indexing."""
        found = (client.rerank(ids, NAME, collection=collection, method=method) for method in ("default", "paper"))
        return [[replace(group, id="") for group in each.groups] for each in found]

    esperson.index(pages, collection=collection)
    on_one_node = results(esperson)
    with servers.cluster(2) as cluster, Esperson(cluster.settings(shards=3, replicas=1)) as spread:
        spread.index(reversed(pages), collection=collection)
        health = cluster.request("GET", "/_cluster/health", wait_for_status="green")
        assert health["active_shards"] == 6
        assert results(spread) == on_one_node

        cluster.nodes[1].kill()
        # The client takes the nodes in turn, so these requests meet the dead one.
        assert results(spread) == on_one_node
        assert ["long", *truth(NAME)[0]] in grouped_ids(spread.search(NAME, collection=collection))
