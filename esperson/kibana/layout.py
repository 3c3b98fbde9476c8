"""What the dashboard shows: a section for each kind of data."""

from typing import NamedTuple

from esperson.store.indices import IndexKind


class Table(NamedTuple):
    """The commonest values of `fields`, each within the one before. They map to the headings of their columns."""

    title: str
    fields: dict[str, str]


class Section(NamedTuple):
    """Tables side by side, above a saved search with these columns. `unit` is what the tables count."""

    kind: IndexKind
    title: str
    unit: str
    columns: tuple[str, ...]
    tables: tuple[Table, ...]


def _features(where: str) -> tuple[Table, ...]:
    return (
        Table(f"People in {where}", {"persons": "Person"}),
        Table(f"Organisations in {where}", {"organisations": "Organisation"}),
        Table(f"Places in {where}", {"locations": "Place"}),
        Table(f"Keywords in {where}", {"keywords": "Keyword"}),
        Table(f"Hosts linked from {where}", {"hosts": "Host"}),
    )


def _facts(where: str) -> tuple[Table, ...]:
    return (
        Table(f"Occupations in {where}", {"occupations": "Occupation"}),
        Table(f"Employers in {where}", {"employers": "Employer"}),
        Table(f"Where the people in {where} are", {"places": "Place"}),
    )


SECTIONS = (
    Section(
        "screenings",
        "Screened records with hits",
        "Records",
        ("name", "record", "status", "matching", "possible", "total", "screened_at"),
        (
            Table("Records by status", {"status": "Status"}),
            Table("Records of each status", {"status": "Status", "name": "Name"}),
        ),
    ),
    Section(
        "decisions",
        "Decisions",
        "Decisions",
        ("kind", "name", "record", "pages", "by", "at", "note"),
        (
            Table("Decisions by reviewer", {"by": "Reviewer", "kind": "Decision"}),
            Table("Names most reviewed", {"name": "Name"}),
        ),
    ),
    Section(
        "pages",
        "Pages",
        "Pages",
        ("title", "url", "persons", "occupations", "organisations", "keywords"),
        (*_facts("pages"), *_features("pages"), Table("Sites of pages", {"site": "Site"})),
    ),
    Section(
        "records",
        "Records",
        "Records",
        ("name", "aliases", "description", "organisations", "keywords"),
        (*_facts("records"), *_features("records"), Table("Commonest names of records", {"name": "Name"})),
    ),
    Section(
        "groups",
        "Saved groups",
        "Hits",
        ("name", "label", "record_name", "confidence", "title", "url"),
        (
            Table("Groups of each name", {"name": "Name", "label": "Group"}),
            Table("Records found by searches", {"record_name": "Record", "record": "Id"}),
            Table("Evidence for groups", {"evidence": "Evidence"}),
            *_facts("groups"),
        ),
    ),
    Section(
        "links",
        "Saved links",
        "Mentions",
        ("text_id", "mention", "record", "record_name", "confidence"),
        (
            Table("Records most mentioned", {"record_name": "Record", "record": "Id"}),
            Table("Commonest mentions", {"mention": "Mention", "linked": "Linked"}),
            Table("Mentions with and without a record", {"linked": "Linked"}),
        ),
    ),
)
