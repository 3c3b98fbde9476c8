"""What speaks for and against a record, and what the answer says of it. Everyone here is invented."""

import re
from dataclasses import replace

import pytest

from esperson.api.link.groups import group_linker
from esperson.errors import NotFoundError
from esperson.linking.excerpts import Excerpt, Sought
from esperson.linking.settings import LinkingSettings
from esperson.store.records import RecordStore
from esperson.values import Page, Record, Span, Text


def row(id_, name, phone=None, **columns):
    return Record(id_, name, keys={"phone": (phone,)} if phone else {}, columns=columns)


RECORDS = [
    row("vet", "Sarah Miller", occupation="veterinarian", city="Portland", born="1979"),
    row("welder", "Ignatius Fairbrother", "503-555-0141", occupation="welder", city="Dayton", born="1968-02-09"),
    row("unisex", "Ashley Quennell", city="Dayton", gender="male"),
    row("solicitor", "David Evans", occupation="solicitor", employer="Harlech Quill LLP"),
    row("pilot", "David Evans", "212-555-0117", occupation="pilot", employer="Skerry Air"),
    row("twin-a", "Rosa Delmonte", occupation="florist"),
    row("twin-b", "Rosa Delmonte", occupation="florist"),
    row("bare", "Michael Brown", city="Chicago"),
    row("jordan", "Pia Jordan", birth_year="1990"),
    row("boeing", "Tomas Boeing", birth_year="1990"),
    Record("note", "Laura Green", description="Laura Green is a midwife in Seattle, born in 1988."),
    *(row(f"crowd{at}", "Min Park", f"646-555-{at + 1000}", employer=f"Depot {at + 100}") for at in range(1100)),
]


@pytest.fixture(scope="module")
def table(esperson):
    esperson.load_records(RECORDS, collection="decisions")
    yield "decisions"
    esperson.delete_collection("decisions")


def link(esperson, collection, marked, date=None):
    spans = [Span(m.start() - 2 * at, m.end() - 2 * at - 2) for at, m in enumerate(re.finditer("«.*?»", marked))]
    text = Text("text", re.sub("[«»]", "", marked), tuple(spans), date=date)
    return esperson.link(text, collection=collection)[0].mentions


def page(text, name):
    return Excerpt(text, [Span(*found.span()) for found in re.finditer(name, text)], name)


def linker_of(workspace, collection, name, sought=None):
    found = workspace.indices.find_all(collection, ("records", "pages"))
    return group_linker(workspace, found["records"], found.get("pages"), name, LinkingSettings(), sought)


@pytest.mark.once
@pytest.mark.parametrize(
    ("text", "status", "reason"),
    [
        ("«Sarah Miller», a vet in Portland, spoke.", "match", None),
        ("«David Evans», an attorney at Harlech Quill, spoke.", "match", None),
        ("«Ignatius Fairbrother» of Dayton won the raffle.", "match", None),
        ("«Sarah Miller» of Portland won the raffle.", "possible", "too little evidence"),
        ("«Michael Brown» of Chicago won the raffle.", "possible", "too little evidence"),
        ("«Laura Green» of Seattle won the raffle.", "possible", "too little evidence"),
        ("«Sarah Miller» won the raffle in 1979.", "possible", "too little evidence"),
        ("Mrs «Ashley Quennell» of Dayton won the raffle.", "possible", "conflict"),
        ("«Rosa Delmonte», a florist, spoke.", "possible", "tie"),
        ("«Sarah Miller», a bus driver in Glasgow, spoke.", "no", "conflict"),
        ("«Ignatius Fairbrother» (1801-1866) was a welder in Dayton.", "no", "conflict"),
        ("«Cornelius Fairbrother», a welder in Dayton, spoke.", "no", "conflict"),
        ("«Ignatius Fairbrother Ltd» employs a welder in Dayton.", "no", "conflict"),
        ("Talks with «Jordan» resumed.", "no", "conflict"),
        ("Analysts expect «Boeing» to recover.", "no", "too little evidence"),
        ("«Cornelius Fairbrother» is on 503-555-0141.", "match", None),
        ("«Ignatius Fairbrother» (1801-1866): call 503-555-0141.", "possible", "conflict"),
    ],
)
def test_status_and_reason(esperson, table, text, status, reason):
    (mention,) = link(esperson, table, text)
    assert (mention.candidates[0].status, mention.reason) == (status, reason)
    assert (mention.record is not None) == (status == "match")


def test_each_field_is_shown_with_both_values(esperson, table):
    (mention,) = link(esperson, table, "«Sara Miller», a bus driver, was born in 1979.")
    checks = {each.field: (each.record, each.text, each.verdict) for each in mention.candidates[0].facts}
    assert checks.pop("name")[:2] == ("Sarah Miller", "Sara Miller")
    assert checks == {
        "occupation": ("veterinarian", "bus driver", "conflicts"),
        "city": ("Portland", None, "unknown"),
        "born": ("1979", "1979", "agrees"),
    }


@pytest.mark.once
def test_an_age_counts_from_the_date_of_the_text(esperson, table):
    text = "«Ignatius Fairbrother», 22, won the raffle."
    assert [link(esperson, table, text, date)[0].record for date in ("1990-06-01", "2020-06-01")] == ["welder", None]


@pytest.mark.once
@pytest.mark.parametrize(
    ("text", "records"),
    [
        (
            "«David Evans» (212-555-0117) landed. The solicitor «David Evans» of Harlech Quill rang.",
            "pilot solicitor",
        ),
        (f"«David Evans» (212-555-0117) landed. {'It rained. ' * 80}«David Evans» went home.", "pilot pilot"),
        (f"«David Evans» (212-555-0117) landed. {'It rained. ' * 80}A different «David Evans» left.", "pilot None"),
    ],
)
def test_a_key_is_one_mentions_and_a_bare_repeat_follows_it(esperson, table, text, records):
    assert [str(mention.record) for mention in link(esperson, table, text)] == records.split()


def test_only_the_likely_few_are_listed(esperson, table):
    (crowd,), (nobody,) = link(esperson, table, "«Min Park» spoke."), link(esperson, table, "«Quentin Xu» spoke.")
    assert len(crowd.candidates) == LinkingSettings().listed
    assert (nobody.candidates, nobody.reason) == ((), "no candidate")


def test_an_emptied_table_is_no_records(esperson, collection):
    esperson.load_records(RECORDS[:1], collection=collection)
    esperson.delete_records(["vet"], collection=collection)
    with pytest.raises(NotFoundError, match="no records"):
        esperson.link("Sarah Miller", collection=collection)


@pytest.mark.once
def test_a_phone_list_is_fetched_once_for_all_its_mentions(esperson, collection, monkeypatch):
    lines = [f"{record.name} {record.keys['phone'][0]}" for record in RECORDS[-300:]]
    esperson.load_records(RECORDS[-300:], collection=collection)
    esperson.index([Page("list", text="\n".join(lines))], collection=collection)
    fetched, fetch = [], RecordStore.pages
    monkeypatch.setattr(RecordStore, "pages", lambda store, ids: fetched.extend(ids) or fetch(store, ids))
    mentions = link(esperson, collection, "\n".join(lines).replace("Min Park", "«Min Park»"))
    assert [mention.record for mention in mentions] == [record.id for record in RECORDS[-300:]]
    assert fetched == ["list"]


def test_a_group_finds_its_record_in_any_crowd_of_namesakes(workspace, table):
    texts = "Ring Min Park on (646) 555-2093.", "Min Park works at Depot 1177.", "Min Park ran."
    links = linker_of(workspace, table, "Min Park")([[page(text, "Min Park")] for text in texts])
    assert [link.candidates[0].id for link in links[:2]] == ["crowd1093", "crowd1077"]
    assert (links[0].candidates[0].cue, links[2].record) == ("key", None)


@pytest.mark.once
def test_a_group_with_another_form_of_the_name_is_not_the_record(workspace, table):
    sought = Sought(row("1", "Hal B. Ostrander", occupation="jockey", employer="Withy Stables"))
    forms = "Hal B. Ostrander", "Hal K. Ostrander"
    groups = [[page(f"{form} is a jockey at Withy Stables.", form)] for form in forms]
    same, other = linker_of(workspace, table, "Hal Ostrander", sought)(groups)
    assert (same.record.id, other.record, other.reason) == ("1", None, "conflict")
    assert other.candidates[0].facts[0].verdict == "conflicts"


@pytest.mark.once
@pytest.mark.parametrize(("columns", "count"), [({}, 12), ({"occupation": "doctor"}, 1)])
def test_a_group_is_not_cleared_where_nothing_could_be_checked(workspace, table, columns, count):
    groups = [[page(f"Nell Oakshott was fined {at} pounds.", "Nell Oakshott")] for at in range(count)]
    links = linker_of(workspace, table, "Nell Oakshott", Sought(row("1", "Nell Oakshott", **columns)))(groups)
    assert {link.candidates[0].status for link in links} == {"possible"}


@pytest.mark.once
def test_confirmed_pages_teach_for_a_record_and_rejected_ones_against(workspace, table):
    name, about = "Nell Oakshott", "keeps alpacas at Brindlewood Farm near Tiverton, with her partner Casimir Voss"
    seen, new = page(f"{name} {about}.", name), page(f"The judges heard that {name} {about}.", name)
    farmer = Sought(row("1", name, occupation="farmer"))
    plain, confirmed, rejected = (
        linker_of(workspace, table, name, sought)([[new], [page(f"{name} ran.", name)]])[0].candidates[0]
        for sought in (farmer, replace(farmer, confirmed=[seen]), replace(farmer, rejected=[seen]))
    )
    assert rejected.confidence < plain.confidence < confirmed.confidence
    assert (confirmed.status, rejected.status != "match") == ("match", True)


def test_a_group_uses_the_context_of_pages_with_the_records_key(esperson, workspace, collection):
    name, about = "Nell Oakshott", "keeps alpacas at Brindlewood Farm near Tiverton with Casimir Voss"
    esperson.load_records([row("1", name, "617-555-0162")], collection=collection)
    groups = [[page(f"{name} {about}.", name)], [page(f"{name} ran.", name)]]
    assert linker_of(workspace, collection, name)(groups)[0].record is None
    esperson.index([Page("card", text=f"{name} {about}. Call 617-555-0162.")], collection=collection)
    assert [link.record and link.record.id for link in linker_of(workspace, collection, name)(groups)] == ["1", None]


@pytest.mark.once
def test_a_large_group_is_doubted_if_one_page_fits_and_many_conflict(workspace, table):
    name = "Nell Oakshott"
    sought = Sought(row("1", name, occupation="nurse", born="1984-03-09"))
    own = page(f"{name}, a nurse, was born on 9 March 1984.", name)
    famous, silent = ([page(text, name) for _ in range(12)] for text in (f"{name} is a novelist.", f"{name} spoke."))
    links = (linker_of(workspace, table, name, sought)([[own, *others]])[0] for others in (famous, silent))
    assert [link.candidates[0].status for link in links] == ["possible", "match"]
