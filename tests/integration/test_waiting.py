"""Work that is done while the engine answers."""

from esperson.store.waiting import meanwhile


def test_work_is_done_once_and_only_inside_its_block(engine):
    calls = []
    with meanwhile(lambda: calls.append("unasked")):
        pass
    with meanwhile(lambda: calls.append("asked")):
        answers = [engine.health(), engine.health()]
    engine.health()
    assert calls == ["asked"]
    assert all("status" in answer for answer in answers)
