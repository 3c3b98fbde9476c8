"""Invented small companies, and texts about them or about whatever else their words name."""

import random

from esperson.text.word_lists import rows
from esperson.values import Record, Span, Text
from training.linking import people
from training.linking.texts import misspelt

_WORDS = "Apple Anchor Beacon Crown Delta Eagle Orange Phoenix Pioneer Shell Summit Target Union Victoria Windsor"
_TRADES = {
    "Bakery": "bakery",
    "Builders": "construction",
    "Dental": "dental practice",
    "Freight": "haulage",
    "Holdings": "investment",
    "Motors": "car dealer",
    "Tavern": "restaurant",
}
_SENTENCES = (
    "{name} said on Monday that sales had fallen.",
    "A spokesman for {name} declined to comment.",
    "The contract went to {name} after a long delay.",
    "{name}, a {trade} business in {city}, was fined.",
    "{name} opened in {city} last spring.",
)
_SAME_CITY = 0.1


def company_and_text(id_: str, names: people.Names, chance: random.Random) -> tuple[Record, Text, bool]:
    """A row, a text with some form of its name, and whether that is about it."""
    is_everyday = chance.random() < 0.15
    word = chance.choice(_WORDS.split()) if is_everyday else names.draw(chance)[0].split()[1]
    ending = chance.choice(list(_TRADES))
    name = word if chance.random() < 0.15 else f"{word} {ending}"
    city, other_city = (chance.choice(rows(__package__, "cities.tsv"))[0] for _ in range(2))
    columns = {"industry": _TRADES[ending], "city": city}
    record = Record(id_, name + chance.choice((" Ltd", " LLC", " Inc.")), columns=columns)
    written = chance.choice((name, name, record.name, word, misspelt(name, chance)))
    is_common = is_everyday or names.share_of(word) > 2e-5
    is_listed = chance.random() < _chance_of_being_listed(written, word, name, is_common)
    facts = {"trade": _TRADES[ending], "city": city}
    if not is_listed:
        trade = _TRADES[ending if " " in written else chance.choice(list(_TRADES))]
        facts = {"trade": trade, "city": city if chance.random() < _SAME_CITY else other_city}
    sentence = chance.choice(_SENTENCES)
    start = sentence.index("{name}")
    return record, Text(id_, sentence.format(name=written, **facts), (Span(start, start + len(written)),)), is_listed


def _chance_of_being_listed(written: str, word: str, name: str, is_common: bool) -> float:
    """One word mostly names somebody, some place or some famous firm, and not this small one."""
    if " " in written:
        return 0.65 if is_common else 0.85
    if name == word:
        return 0.12 if is_common else 0.6
    return 0.02 if is_common else 0.2
