"""Work that is done while the engine answers."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from esperson import Record
from esperson.api import group_links
from esperson.store.waiting import meanwhile
from tests.serving import NAME, PAGES


def test_work_is_done_once_and_only_inside_its_block(engine):
    calls = []
    with meanwhile(lambda: calls.append("unasked")):
        pass
    with meanwhile(lambda: calls.append("asked")):
        answers = [engine.health(), engine.health()]
    engine.health()
    assert calls == ["asked"]
    assert all("status" in answer for answer in answers)


def test_searches_that_wait_for_the_engine_hold_up_no_other(esperson, collection, monkeypatch):
    esperson.index(PAGES, collection=collection)
    esperson.load_records([Record("1", NAME)], collection=collection)
    alone = esperson.search(NAME, collection=collection)
    # Each search waits in the middle of its turn, until all the others have come as far.
    everyone, link_groups = Barrier(8, timeout=30), group_links.link_groups

    def slow(*arguments, **options):
        everyone.wait()
        return link_groups(*arguments, **options)

    monkeypatch.setattr(group_links, "link_groups", slow)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda _: esperson.search(NAME, collection=collection), range(8))) == [alone] * 8
