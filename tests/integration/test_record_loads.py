"""Loading, changing and rebuilding records, and the faults on the way."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from esperson.api.ingest.records import delete_records, get_record, load_records, rebuild_records
from esperson.errors import ConflictError, InputError, NotFoundError
from esperson.values import Problem, Record, Span, Text

ANN = Record(
    "007",
    "Ann Lee",
    aliases=("Annie",),
    description="Ann Lee studies coral reefs with Tom Baker at Stanford University in California.",
    keys={"phone": ("020 7946 0018",), "url": ("https://www.example.org/ann/",)},
    columns={"a.b": "x", "_id": "y"},
)


def rows(count, prefix="r"):
    return [Record(f"{prefix}{at}", f"Name {at}", columns={"city": "Leeds"}) for at in range(count)]


def count(workspace, collection):
    return workspace.engine.count(workspace.indices.alias("records", collection))


def test_a_record_is_kept_whole_with_fields_to_browse(workspace, collection):
    load_records(workspace, collection, [ANN])
    assert get_record(workspace, collection, "007") == ANN
    index = workspace.indices.find("records", collection)
    stored = workspace.engine.get(index.alias, ["007"])["007"]
    assert "Tom Baker" in stored["persons"]
    assert (stored["organisations"], stored["locations"]) == (["Stanford University"], ["California"])
    assert (stored["links"], stored["hosts"]) == (["example.org/ann"], ["example.org"])
    assert "Stanford University" in stored["keywords"]
    assert index.meta["model_en"].startswith("en_core_web")


def test_bad_rows_are_reported_and_the_rest_loaded(workspace, collection):
    bad = [
        Record("a", " "),
        Record("", "No Id"),
        Record("r0", "Again"),
        Record("b", "\ud800"),
        Problem("f:3", "broken"),
    ]
    report = load_records(workspace, collection, [*rows(2), *bad])
    assert (report.written, len(report.problems)) == (2, len(bad))
    assert get_record(workspace, collection, "r0").name == "Name 0"


def test_a_deleted_record_leaves_nothing(workspace, esperson, collection):
    load_records(workspace, collection, [ANN, *rows(1)])
    assert delete_records(workspace, collection, ["007", "missing"]).deleted == 1
    with pytest.raises(NotFoundError):
        get_record(workspace, collection, "007")
    assert not esperson.link(Text("1", "Annie", (Span(0, 5),)), collection=collection)[0].mentions[0].candidates


@pytest.mark.parametrize("method", ["default", "paper"])
def test_term_weights_after_changes_are_those_of_a_fresh_load(workspace, esperson, collection, method):
    ann = Record("ann", "Ann Lee", columns={"city": "Leeds"})
    moved = [Record(row.id, row.name, columns={"city": "York"}) for row in rows(300)]
    load_records(workspace, collection, [ann, *rows(400)])
    load_records(workspace, collection, moved)
    delete_records(workspace, collection, [row.id for row in rows(390)[300:]])
    load_records(workspace, f"{collection}-fresh", [ann, *moved, *rows(400)[390:]])
    text = Text("1", "Ann Lee lives in Leeds.", (Span(0, 7),))
    changed, fresh = (
        esperson.link(text, collection=each, method=method) for each in (collection, f"{collection}-fresh")
    )
    assert changed == fresh
    assert fresh[0].mentions[0].candidates[0].support > 0


def test_two_first_loads_at_once_both_land(workspace, collection):
    with ThreadPoolExecutor(2) as pool:
        reports = list(pool.map(lambda prefix: load_records(workspace, collection, rows(3000, prefix)), "ab"))
    assert [report.written for report in reports] == [3000, 3000]
    assert count(workspace, collection) == 6000


def test_old_records_serve_through_a_replacement_that_fails(workspace, collection):
    def failing():
        yield from rows(11_000, "new")
        assert count(workspace, collection) == 3
        raise InputError("The file is cut short.")

    load_records(workspace, collection, rows(3))
    with pytest.raises(InputError, match="cut short"):
        load_records(workspace, collection, failing(), replace=True)
    assert count(workspace, collection) == 3
    assert len(workspace.engine.request("GET", f"/{workspace.settings.prefix}.records.{collection}.*/_settings")) == 1
    load_records(workspace, collection, rows(2, "new"), replace=True)
    assert count(workspace, collection) == 2


@pytest.mark.parametrize(
    ("new", "cause"), [([*rows(1), Problem("f:3", "no name")], "f:3: no name"), ([], "no records")]
)
def test_a_replacement_that_would_lose_records_is_refused(workspace, collection, new, cause):
    load_records(workspace, collection, rows(3))
    with pytest.raises(InputError, match=cause):
        load_records(workspace, collection, new, replace=True)
    assert count(workspace, collection) == 3


@pytest.mark.parametrize("replace", [True, False])
def test_a_load_that_a_replacement_overtakes_says_so(workspace, collection, replace):
    def overtaken():
        yield from rows(5, "slow")
        load_records(workspace, collection, rows(2, "quick"), replace=True)

    load_records(workspace, collection, rows(3))
    with pytest.raises(ConflictError, match="Another job"):
        load_records(workspace, collection, overtaken(), replace=replace)
    assert get_record(workspace, collection, "quick1").name == "Name 1"


@pytest.mark.parametrize(("stale", "named"), [({"format": 0}, "format 0"), ({"model_en": "en_old-1.0"}, "en_old-1.0")])
def test_a_mismatch_is_named_and_a_rebuild_mends_it(workspace, collection, stale, named):
    load_records(workspace, collection, [ANN, *rows(2)])
    workspace.indices.note(workspace.indices.find("records", collection), **stale)
    with pytest.raises(ConflictError, match=named):
        load_records(workspace, collection, [replace(ANN, id="008")])
    assert rebuild_records(workspace, collection).written == 3
    assert get_record(workspace, collection, "007") == ANN
    assert load_records(workspace, collection, [replace(ANN, id="008")]).written == 1
