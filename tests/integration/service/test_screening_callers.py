"""Screening, decisions and reports with callers' own credentials, on a real Elasticsearch with security."""

from base64 import b64encode
from contextlib import suppress

import pytest

from esperson import Esperson
from esperson.errors import AuthenticationError, ConflictError, ForbiddenError, NotFoundError
from tests.clients import LATER, NAME, VET, fill
from tests.servers import secured

pytestmark = pytest.mark.once

PREFIX = "desks"
SECRET = "Seen with the judge"


def right(kind, *privileges, **limits):
    return {"names": [f"{PREFIX}-{kind}-*"], "privileges": list(privileges or ["read"]), **limits}


def only(*ids):
    return {"ids": {"values": list(ids)}}


SOME_PAGES = right("pages", query=only("vet-1", "vet-2", "cello-1", "cello-2", "vet-0", "pilot-1"))


@pytest.fixture(scope="module")
def cluster():
    cluster = secured()
    with suppress(ForbiddenError):  # another test has started it
        cluster.request("POST", "/_license/start_trial", acknowledge=True)
    return cluster


@pytest.fixture(scope="module")
def owner(cluster):
    with Esperson(cluster.settings(prefix=PREFIX)) as esperson:
        yield esperson


@pytest.fixture(scope="module")
def decided(owner):
    fill(owner, "decided")
    owner.confirm("vet", ["judge-1"], collection="decided", note=SECRET)
    owner.merge(NAME, ["judge-1", "cello-1"], collection="decided", note=SECRET)
    owner.reject("pilot", ["pilot-1"], collection="decided", note="Another pilot")
    return "decided"


@pytest.fixture
def caller(cluster, owner):
    def signed_in(name, *rights):
        password = cluster.add_user(name, {"indices": list(rights)})
        return owner.as_caller("Basic " + b64encode(f"{name}:{password}".encode()).decode())

    return signed_in


def test_results_and_reports_hold_only_what_the_caller_may_read(caller, decided, tmp_path):
    clerk = caller("clerk", SOME_PAGES, right("records", query=only("vet", "nurse")), right("decisions"))
    results = list(clerk.screen(collection=decided, report=tmp_path / "r.csv"))
    assert [(each.id, each.status) for each in results] == [("vet", "match"), ("nurse", "no hits")]
    shown = repr((results, clerk.decisions(collection=decided))) + (tmp_path / "r.csv").read_text()
    assert "vet-1" in shown
    assert [text for text in ("vet-3", "judge", "Probate", "Wrenfield", "Another pilot") if text in shown] == []
    for hidden in (
        lambda: clerk.screen(["pilot"], collection=decided),
        lambda: clerk.search_record("pilot", collection=decided),
    ):
        with pytest.raises(NotFoundError):
            hidden()


def test_a_missing_right_is_an_error_and_never_an_empty_result(owner, caller, decided):
    no_aliases = caller("no-aliases", right("pages"), right("records", field_security={"grant": ["name"]}))
    for refused in (caller("no-table", right("pages")), caller("no-pages", right("records")), no_aliases):
        with pytest.raises(ForbiddenError):
            list(refused.screen(collection=decided))
    with pytest.raises(AuthenticationError):
        list(owner.as_caller("Basic YTpi").screen(collection=decided))
    reader = caller("only-reads", right("pages"), right("records"))
    with pytest.raises(ForbiddenError):
        reader.confirm("vet", ["vet-1"], collection=decided)
    with pytest.raises(ForbiddenError):
        reader.decisions(collection=decided)
    assert SECRET not in repr(list(reader.screen(collection=decided)))
    assert "Brindlewood Animal Hospital" not in repr(
        [group.candidates for group in caller("no-table", right("pages")).search(NAME, collection=decided).groups]
    )


def test_a_reviewer_decides_in_their_own_name_and_only_about_their_own_pages(owner, caller, decided):
    reviewer = caller("rae", SOME_PAGES, right("records"), right("decisions", "read", "write"))
    with pytest.raises(NotFoundError):
        reviewer.confirm("vet", ["vet-3"], collection=decided)
    with pytest.raises(ConflictError, match="may not see") as refusal:
        reviewer.reject("vet", ["cello-1"], collection=decided)
    assert "judge" not in str(refusal.value)
    with pytest.raises(NotFoundError):
        reviewer.undo([owner.decisions(collection=decided)[0].id], collection=decided)
    made = reviewer.confirm("vet", ["vet-1"], collection=decided, by="someone else")
    assert made.by == "rae" and reviewer.undo([made.id], collection=decided) == [made]


def test_each_caller_has_their_own_last_run(owner, caller, collection):
    list(owner.screen(collection=fill(owner, collection)))
    clerk = caller("weekly", SOME_PAGES, right("records"))
    owner.index(LATER, collection=collection)
    (first,) = clerk.screen(["vet"], collection=collection, new=True)
    assert (set(first.new), first.left) == (VET - {"vet-3"} | {"vet-0"}, ())
    assert not list(clerk.screen(["vet"], collection=collection, new=True))
    assert [each.new for each in owner.screen(collection=collection, new=True)] == [("vet-0",)]
