import json
from dataclasses import asdict, replace

import pytest

from esperson import Filters
from esperson.errors import ConflictError, InputError, NotFoundError
from esperson.sources.pages.source_index import SourceIndex
from tests.proxy import behind_proxy
from tests.serving import ARTICLE_FIELDS, FIELD_OPTIONS, NAME, PAGES, article, ids_by_group, ids_in

EVERY_ID = {page["id"] for page in PAGES}
LAW = {page["id"] for page in PAGES if article(page)["desk"] == "law"}


def source(index, **fields):
    return replace(SourceIndex(index, ("body",), None, "headline", "source.address", "published"), **fields)


def counts(report):
    return report.written, report.unchanged, report.deleted, report.problems


@pytest.fixture
def found(esperson, collection):
    return lambda **filters: asdict(esperson.search(NAME, collection=collection, filters=Filters(**filters)))["groups"]


def test_it_groups_as_files_do_and_never_writes(cli, client, esperson, articles, collection, found):
    client.indices.add_block(index=articles, block="write")
    done = cli("index", "--from-index", articles, *FIELD_OPTIONS, "-c", collection, "--json")
    assert json.loads(done.stdout)["written"] == len(PAGES)
    esperson.index(PAGES, collection=f"{collection}-files")
    from_files = asdict(esperson.search(NAME, collection=f"{collection}-files"))["groups"]
    assert ids_by_group(found()) == ids_by_group(from_files)
    assert ids_in(found()) == EVERY_ID, "also those that say 'Whitlock, Dana' or 'Dana R. Whitlock'"

    assert {each.name: each.source for each in esperson.collections()}[collection] == articles
    esperson.rebuild_collection(collection)
    assert counts(esperson.index_from(articles, collection=collection)) == (0, len(PAGES), 0, [])
    esperson.delete_collection(collection)
    assert client.count(index=articles)["count"] == len(PAGES)


@pytest.mark.parametrize("timestamp", [None, "updated", "published"])
def test_a_second_run_picks_up_new_changed_and_deleted(client, esperson, articles, collection, timestamp):
    esperson.index_from(source(articles, timestamp=timestamp), collection=collection)
    late = {"updated": "2001-01-01", "published": "2001-01-01"}
    client.index(index=articles, id="late/1", document={"body": f"{NAME} moved to Lisbon.", **late})
    client.index(index=articles, id="page-01", document={"body": f"{NAME} moved to Madrid.", **late})
    client.index(index=articles, id="page-03", document={"desk": "emptied"})
    client.delete(index=articles, id="page-02", refresh=True)

    assert counts(esperson.index_from(articles, collection=collection)) == (3, len(PAGES) - 3, 1, [])
    assert esperson.page("late/1", collection=collection).locations == ["Lisbon"]
    assert esperson.page("page-01", collection=collection).locations == ["Madrid"]
    assert esperson.page("page-03", collection=collection).persons == []
    assert counts(esperson.index_from(articles, collection=collection)) == (0, len(PAGES), 0, [])


def test_with_a_timestamp_only_what_was_written_to_is_read(client, engine, esperson, articles, collection):
    def noting(call):
        status, content = call.forward()
        read.update(page["id"] for page in PAGES if page["text"][:40].encode() in content and articles in call.path)
        return status, content

    read = set()
    esperson.index_from(source(articles, timestamp="updated"), collection=collection)
    client.index(index=articles, id="page-01", document=article(PAGES[0]) | {"desk": "other"}, refresh=True)
    with behind_proxy(engine, noting) as watched:
        assert watched.index_from(articles, collection=collection).written == 0
    assert read == {"page-01"}
    other_fields = SourceIndex(articles, text=("body", "desk"))
    assert esperson.index_from(other_fields, collection=collection).written == len(PAGES)


def test_slices_share_writes_and_deletions(client, esperson, articles, collection, found):
    def run():
        return [esperson.index_from(source(articles), collection=collection, slice=(n, 3)) for n in range(3)]

    written = [report.written for report in run()]
    assert sum(written) == len(PAGES) > max(written)
    assert ids_in(found()) == EVERY_ID
    for id_ in LAW:
        client.delete(index=articles, id=id_, refresh=True)
    assert sum(report.deleted for report in run()) == len(LAW)


def test_searches_follow_the_index_between_runs(client, esperson, articles, collection, found):
    esperson.index_from(source(articles), collection=collection)
    client.index(index=articles, id="new", document={"body": f"{NAME} wrote in.", "headline": "Letters"})
    client.delete(index=articles, id="page-01", refresh=True)
    assert ids_in(found()) == EVERY_ID - {"page-01"} | {"new"}
    assert [hit["title"] for group in found() for hit in group["hits"] if hit["id"] == "new"] == ["Letters"]
    with pytest.raises(NotFoundError):
        esperson.page("page-01", collection=collection)

    assert ids_in(found(meta={"desk": "law"})) == LAW
    assert ids_in(found(words="sourdough")) == {each["id"] for each in PAGES if "sourdough" in str(each).lower()}
    assert ids_in(found(site="bluecellar.example")) == {each["id"] for each in PAGES if "bluecellar" in each["url"]}
    assert ids_in(found(since="2026-03-13", until="2026-03-13")) == {"page-02"}
    assert esperson.search('Dana" OR *:*', collection=collection).total == 0


def test_an_alias_keeps_its_filter_and_usual_fields_need_no_options(client, esperson, settings, collection):
    index = f"{settings.prefix}_usual_{collection}"
    for id_, desk in (("a", "law"), ("b", "art")):
        document = {"title": "Staff", "html": f"<p>{NAME} works in <b>Lisbon</b>.</p>", "desk": desk}
        client.index(index=index, id=id_, document=document, routing=desk, refresh=True)
    client.indices.put_alias(index=index, name=f"{index}_law", filter={"term": {"desk": "law"}})
    assert esperson.index_from(f"{index}_law", collection=collection).written == 1
    (group,) = esperson.search(NAME, collection=collection).groups
    assert [(hit.id, hit.title, hit.snippet) for hit in group.hits] == [("a", "Staff", f"{NAME} works in Lisbon.")]


def test_an_id_in_two_indices_gets_no_features_and_a_lost_index_deletes_nothing(client, esperson, articles, collection):
    client.indices.create(index=f"{articles}_more", mappings={"properties": ARTICLE_FIELDS})
    client.index(index=f"{articles}_more", id="page-01", document={"body": "Another."}, refresh=True)
    report = esperson.index_from(source(f"{articles}*"), collection=collection)
    assert [(each.where, "Several documents" in each.cause) for each in report.problems] == [("page-01", True)]

    client.indices.delete(index=[articles, f"{articles}_more"])
    with pytest.raises(NotFoundError):
        esperson.index_from(f"{articles}*", collection=collection)
    assert {each.name: each.pages for each in esperson.collections()}[collection] == len(PAGES) - 1


def test_mistakes_are_named_and_make_no_collection(esperson, settings, articles, collection):
    mistakes = {
        "no field 'bodies'": source(articles, text=("bodies",)),
        "no field 'source'": source(articles, url="source"),
        "not mapped as a date": source(articles, date="desk"),
        "no doc values": source(articles, timestamp="body"),
        "own indices": source(f"{settings.prefix}*"),
    }
    for message, given in mistakes.items():
        with pytest.raises(InputError, match=message):
            esperson.index_from(given, collection=collection)
    with pytest.raises(InputError, match="no slice 2/2"):
        esperson.index_from(articles, collection=collection, slice=(2, 2))
    with pytest.raises(NotFoundError):
        esperson.index_from(f"{articles}/_doc/1?", collection=collection)
    assert collection not in [each.name for each in esperson.collections()]


def test_a_collection_has_one_source(esperson, articles, collection, people):
    with pytest.raises(ConflictError, match="pages of its own"):
        esperson.index_from(articles, collection=people)
    esperson.index_from(articles, collection=collection)
    with pytest.raises(ConflictError, match="Add the documents there"):
        esperson.index(PAGES, collection=collection)
    with pytest.raises(ConflictError, match="was built from"):
        esperson.index_from(f"{articles}*", collection=collection)


@pytest.mark.once
@pytest.mark.parametrize("arguments", [(), ("a.html", "--slice", "0/2"), ("--from-index", "a", "--slice", "half")])
def test_the_command_refuses_options_that_do_not_fit(cli, arguments):
    assert "--" in cli("index", *arguments, status=2).stderr
