"""The sets that the link of a mention is fitted on: labelled ones, some derived from labels, and generated ones."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from esperson.settings import Limits
from esperson.sources.labelled.links import read_labelled_texts
from esperson.sources.labelled.screening import read_labelled_clients
from esperson.sources.pages.files import read_pages
from esperson.values import Language, Page, Record, Text
from training.linking import people
from training.linking.companies import company_and_text
from training.linking.namesakes import described, excerpt_of, read_bearers
from training.linking.texts import as_written, read_rows, read_table, text_about, training_set

LABELLED = ("kyoto", "news", "wiki-nil")

_INVENTED = {"en": 5000, "ja": 1500}


class LinkSet(NamedTuple):
    records: list[Record]
    texts: list[Text]
    gold: list[str | None]

    def add(self, text: Text, gold: str | None) -> None:
        self.texts.append(text)
        self.gold.append(gold)


def _labelled(name: str, data: Path) -> LinkSet:
    labelled = read_labelled_texts(data / "links" / name, Limits())
    return LinkSet(read_rows(labelled.records), labelled.texts, labelled.gold)


def _recased(data: Path) -> LinkSet:
    """wiki-nil's names with their capitals back, against shorter descriptions, and with a fifth of the records gone."""
    lower = _labelled("wiki-nil", data)
    chance, names = random.Random(0), {record.id: record.name for record in lower.records}
    records = [replace(each, description=each.description[:150]) for each in lower.records if chance.random() > 0.2]
    made, kept = LinkSet(records, [], []), {record.id for record in records}
    for text, gold in zip(lower.texts, lower.gold, strict=True):
        (span,) = text.mentions or ()
        mention = text.text[span.start : span.end]
        if gold and (at := names[gold].lower().find(mention.lower())) >= 0:
            recased = text.text[: span.start] + names[gold][at : at + len(mention)] + text.text[span.end :]
            made.add(replace(text, text=recased), gold if gold in kept else None)
    return made


def _namesakes(folder: str, data: Path) -> LinkSet:
    """A few people of each name are described by some of their pages. The rest, and strangers', are the texts."""
    chance, made = random.Random(4), LinkSet([], [], [])
    for name, bearers in read_bearers(data / "groups" / folder):
        known = [at for at, pages in enumerate(bearers) if len(pages) > 2]
        known = chance.sample(known, min(len(known), chance.randint(1, 3)))
        texts = []
        for at, own in enumerate(bearers):
            pages, id_ = chance.sample(own, len(own)), f"{name} {at}" if at in known else None
            used = chance.randint(1, min(5, len(pages) // 2)) if id_ else 0
            if id_:
                made.records.append(described(id_, name, pages[:used], chance))
            texts += [(page, id_) for page in pages[used:][: 15 if id_ else 2]]
        for page, id_ in chance.sample(texts, min(len(texts), 40)):
            made.add(Text(page.id, page.text, (page.mentions[0],)), id_)
    return made


def _clients(data: Path) -> LinkSet:
    """The screening task's rows, against the first mention on each page. No client has more than a few pages."""
    chance, made = random.Random(8), LinkSet([], [], [])
    for labelled in read_labelled_clients(data / "screening" / "weps1-pages"):
        clients = read_rows(labelled.clients)
        made.records.extend(chance.sample(clients, (len(clients) + 1) // 2))
        listed = {record.id for record in made.records}
        by_client: dict[str | None, list[Text]] = {}
        for page in read_pages([labelled.hits], Limits()):
            if isinstance(page, Page) and page.id in labelled.judged:
                owners = [client for client, own in labelled.pages.items() if page.id in own]
                if (excerpt := excerpt_of(page, labelled.name)).mentions and len(owners) < 2:
                    text = Text(page.id, excerpt.text, (excerpt.mentions[0],))
                    by_client.setdefault(owners[0] if owners else None, []).append(text)
        for client, texts in by_client.items():
            for text in texts[: 12 if client else 40]:
                made.add(text, client if client in listed else None)
    return made


def _invented(language: Language, data: Path) -> LinkSet:
    """Private people. The commoner a name is, the likelier that a text with it is about a stranger."""
    chance, made = random.Random(5), LinkSet([], [], [])
    names = people.Names.japanese() if language == "ja" else people.Names.of(read_table(data, "players-en"))
    drawn = dict(names.draw(chance) for _ in range(_INVENTED[language]))
    for number, (name, bearers) in enumerate(drawn.items()):
        person = people.invent(language, name, chance)
        made.records.append(people.record_of(str(number), person, chance))
        written, others = as_written(name, chance)
        is_listed = chance.random() < people.chance_of_being_listed((1 + bearers) * others)
        subject = people.later(person, chance) if is_listed else people.namesake(person, chance)
        text = people.text_about(str(number), subject, written, chance)
        made.add(text, text.id if is_listed else None)
    return made


def _companies(data: Path) -> LinkSet:
    chance, made, names = random.Random(12), LinkSet([], [], []), people.Names.of(read_table(data, "players-en"))
    cases = (company_and_text(str(number), names, chance) for number in range(2000))
    for record, text, is_listed in {case[0].name.split()[0]: case for case in cases}.values():
        made.records.append(record)
        made.add(text, record.id if is_listed else None)
    return made


def _well_known(data: Path) -> LinkSet:
    """Players, described as an encyclopedia would, and called by any form of their names."""
    rows = [
        row for row in read_table(data, "players-en") if len(row.name.split()) == 2 and row.columns.get("birth_year")
    ]
    chance, made = random.Random(9), LinkSet([], [], [])
    for at, row in enumerate(chance.sample(rows, 6000)):
        about = f"{row.name} (born {row.columns['birth_year']}) is a professional baseball player."
        if is_listed := chance.random() < 0.75:
            made.records.append(Record(row.id, row.name, description=about))
        if at % 5 == 0:
            written = chance.choice((as_written(row.name, chance)[0], row.name.split()[1]))
            made.add(text_about(row, written, "", chance), row.id if is_listed else None)
    return made


def _shops(data: Path) -> LinkSet:
    table, texts = training_set(read_table(data, "shops-ja"), 2000)
    return LinkSet(table, [text for text, _ in texts], [gold for _, gold in texts])


SETS: dict[str, tuple[Callable[[Path], LinkSet], float, bool]] = {
    "kyoto": (partial(_labelled, "kyoto"), 1, False),
    "news": (partial(_labelled, "news"), 1, False),
    "wiki-nil": (partial(_labelled, "wiki-nil"), 0.4, False),
    "wiki-nil recased": (_recased, 0.6, False),
    "made namesakes, English": (partial(_namesakes, "news-made"), 0.3, True),
    "made namesakes, Japanese": (partial(_namesakes, "kyoto-made"), 0.4, True),
    "web clients": (_clients, 0.4, True),
    "invented, English": (partial(_invented, "en"), 2, False),
    "invented, Japanese": (partial(_invented, "ja"), 0.6, False),
    "invented companies": (_companies, 0.8, False),
    "well-known players": (_well_known, 0.3, False),
    "shops": (_shops, 0.6, False),
}
"""How each is made, and its `share` and `own_odds` as `model.Choices` describes them."""
