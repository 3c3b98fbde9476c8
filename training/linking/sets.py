"""The sets that linking is fitted on: three labelled ones, two derived from labelled data, and three generated ones."""

import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import orjson

from esperson.settings import Limits
from esperson.sources.labelled.groups import read_labelled_names
from esperson.sources.labelled.links import read_labelled_texts
from esperson.sources.tables.records import read_records
from esperson.values import Record, Span, Text
from training.linking.texts import read_table, training_set

LABELLED = ("kyoto", "news", "wiki-nil")

_OCCUPATIONS = (
    "accountant architect attorney baker cardiologist chemist composer dentist economist electrician engineer farmer "
    "geologist historian journalist librarian nurse painter pharmacist photographer pilot plumber teacher violinist"
)
_CITIES = (
    "Atlanta,Austin,Boston,Bristol,Chicago,Denver,Dublin,Glasgow,Houston,Leeds,London,Los Angeles,Melbourne,New York,"
    "Omaha,Portland,San Diego,Seattle,Toronto,Tucson"
)
_EMPLOYERS = (
    "Atlas Beacon Granite Harbor Juniper Lakeside Meridian Redwood",
    "Bank College Group Hospital Labs Studio",
)
STAFF_TEXTS = (
    "{name}, who works as a {occupation} at {employer}, spoke in {city} last night.",
    "{name} of {employer} said that the plan would be ready by spring.",
    "{name} has been a {occupation} for twenty years, and still enjoys it.",
    "{name}, a {occupation} from {city}, won the award.",
    "{name} joined {employer} in {city} after a long search.",
    "{name} could not be reached for comment on Friday.",
    "{name} thanked volunteers at the Kestrel Marathon banquet in October.",
    "{name} chaired Tuesday's zoning hearing about the Elmwood viaduct.",
)


class LinkSet(NamedTuple):
    """`share` is its weight in the fit. The labelled sets have 1."""

    name: str
    records: list[Record]
    texts: list[Text]
    gold: list[str | None]
    share: float


def link_sets(data: Path) -> Iterator[LinkSet]:
    for name in LABELLED:
        labelled = read_labelled_texts(data / "links" / name, Limits())
        records = [row for row in read_records([labelled.records], Limits()) if isinstance(row, Record)]
        yield (whole := LinkSet(name, records, labelled.texts, labelled.gold, 1))
        if name == "wiki-nil":
            yield _recased(whole)
    yield _weps(data)
    players = read_table(data, "players-en")
    for name, rows in (("players", players), ("shops", read_table(data, "shops-ja"))):
        table, texts = training_set(rows, 1500)
        yield LinkSet(name, table, [text for text, _ in texts], [gold for _, gold in texts], 0.3)
    yield _staff(players)


def _recased(lower: LinkSet) -> LinkSet:
    """Its names with their capitals back, against shorter descriptions, and with a fifth of the records gone."""
    chance, names = random.Random(0), {record.id: record.name for record in lower.records}
    records = [replace(each, description=each.description[:150]) for each in lower.records if chance.random() > 0.2]
    made, kept = LinkSet(f"{lower.name} recased", records, [], [], 0.4), {record.id for record in records}
    for text, gold in zip(lower.texts, lower.gold, strict=True):
        (span,) = text.mentions or ()
        mention = text.text[span.start : span.end]
        if gold and (at := names[gold].lower().find(mention.lower())) >= 0:
            recased = text.text[: span.start] + names[gold][at : at + len(mention)] + text.text[span.end :]
            made.texts.append(replace(text, text=recased))
            made.gold.append(gold if gold in kept else None)
    return made


def _people(data: Path) -> Iterator[tuple[str, list[list[str]]]]:
    """Each name's people, as the titles and snippets of their hits."""
    for labelled in read_labelled_names(data / "groups" / "weps1-snippets"):
        hits = map(orjson.loads, labelled.hits.read_bytes().splitlines())
        texts = {hit["id"]: f"{hit.get('title') or ''}\n{hit.get('snippet') or ''}" for hit in hits}
        yield labelled.name, [[texts[id_] for id_ in person] for person in labelled.people]


def _weps(data: Path) -> LinkSet:
    """A few people of each name get a record, made of one hit. Their other hits, and some strangers', are the texts."""
    chance, made = random.Random(4), LinkSet("weps", [], [], [], 0.15)
    for name, people in _people(data):
        known = [person for person in people if len(person) > 2]
        known = chance.sample(known, min(len(known), chance.choice((1, 2, 4))))
        for person in people:
            id_ = str(len(made.records)) if person in known else None
            if id_:
                made.records.append(Record(id_, name, description=person[0]))
            for text in person[1:9] if id_ else person[:3] if chance.random() < 0.12 else ():
                if (start := text.find(name)) >= 0:
                    made.texts.append(Text(name, text, (Span(start, start + len(name)),)))
                    made.gold.append(id_)
    return made


def _staff(players: list[Record]) -> LinkSet:
    """Real names with invented jobs. Common names are drawn more often, and so have namesakes, listed or not."""
    chance, made = random.Random(5), LinkSet("staff", [], [], [], 0.3)
    names = [row.name for row in chance.sample(players, 600) if " " in row.name]
    bearers: dict[str, list[Record]] = {name: [] for name in names}
    for row in players:
        if row.name in bearers and len(bearers[row.name]) < 4:
            bearers[row.name].append(row)
    for row in (row for rows in bearers.values() for row in rows):
        facts = staff_facts(chance)
        if listed := chance.random() < 0.6:
            note = chance.choice(("", "", "{occupation} at {employer}", "{name} is a {occupation} at {employer}."))
            columns = {"city": facts["city"]} if note else facts
            made.records.append(
                Record(row.id, row.name, description=note.format(name=row.name, **facts), columns=columns)
            )
        # Most bearers of a name are in no register at all.
        for about, gold in ((facts, row.id if listed else None), (staff_facts(chance), None)):
            text = chance.choice(STAFF_TEXTS).format(name=row.name, **about)
            made.texts.append(Text(row.id, text, (Span(0, len(row.name)),)))
            made.gold.append(gold)
    return made


def staff_facts(chance: random.Random) -> dict[str, str]:
    return {
        "occupation": chance.choice(_OCCUPATIONS.split()),
        "employer": " ".join(chance.choice(words.split()) for words in _EMPLOYERS),
        "city": chance.choice(_CITIES.split(",")),
    }
