"""Texts generated from the rows of the two unlabelled tables. Each has one mention, and its row is the label."""

import random
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from esperson.settings import Limits
from esperson.sources.tables.records import read_records
from esperson.text.folding import has_japanese
from esperson.values import Record, Span, Text

_PLAYER_TEXTS = (
    "{name} went two for four on Sunday, and the visitors won in the ninth inning.",
    "The club said on Monday that {name} will miss the rest of the season with a sore elbow.",
    "Scouts in Ohio still talk about the summer when {name} pitched three shutouts.",
    "A letter from {name} turned up in the county library last week.",
)
_SHOP_TEXTS = (
    "昨日は友人と{name}でランチをしました。",
    "{name}に行ってきました。雰囲気が良く、また行きたいです。",
    "週末のおすすめは「{name}」です。駐車場もあります。",
    "仕事帰りに{name}へ寄って、テイクアウトを頼んだ。",
)
_FULL_WIDTH = str.maketrans("0123456789-", "０１２３４５６７８９－")
_TOWN = re.compile(r".{2,10}?[市区町村]")

Labelled = tuple[Text, str | None]


@cache
def read_table(data: Path, name: str) -> list[Record]:
    return read_rows(data / "tables" / f"{name}.csv")


def read_rows(file: Path) -> list[Record]:
    return [row for row in read_records([file], limits=Limits()) if isinstance(row, Record)]


def text_about(row: Record, name: str, detail: str, chance: random.Random) -> Text:
    template = chance.choice(_SHOP_TEXTS if "address" in row.columns or row.keys else _PLAYER_TEXTS)
    start = template.index("{")
    return Text(row.id, template.format(name=name) + detail, (Span(start, start + len(name)),))


def misspelt(name: str, chance: random.Random) -> str:
    """One letter dropped, doubled, swapped with the next, or replaced."""
    places = [at for at, letter in enumerate(name[:-1]) if letter.isalpha()]
    if len(name) < 4 or not places:
        return name
    at = chance.choice(places)
    other = chance.choice("aeinorst" if name[at].isascii() else "あいんのア山大")
    changes = (name[at + 1], name[at] * 2 + name[at + 1], name[at + 1] + name[at], other + name[at + 1])
    return name[:at] + chance.choice(changes) + name[at + 2 :]


def usual_detail(row: Record, chance: random.Random) -> str:
    """What a text might add about a row: often nothing."""
    if year := row.columns.get("birth_year"):
        return chance.choice(
            ("", f" He was born in {year}.", f" That was in {int(year[:4]) + chance.randint(19, 35)}.")
        )
    if town := _TOWN.match(address := row.columns.get("address", "")):
        phone = f"電話は{row.keys['phone'][0]}。" if row.keys else ""
        return chance.choice(
            ("", "", f"場所は{town[0]}です。", f"{town[0]}では珍しい味です。", f"住所は{address}。", phone)
        )
    return ""


def speed_texts(rows: Sequence[Record], count: int) -> list[Text]:
    """A fifth of the names are misspelt."""
    chance = random.Random(1)
    return [
        text_about(row, misspelt(row.name, chance) if at % 5 == 0 else row.name, usual_detail(row, chance), chance)
        for at, row in enumerate(chance.sample(rows, count))
    ]


def namesake_shop_texts(rows: Sequence[Record], count: int) -> list[Text]:
    """About shops that share their name: half give the phone in some spelling, and half the address."""
    chance = random.Random(2)
    names = Counter(row.name for row in rows)
    namesakes = [row for row in rows if names[row.name] > 1]
    texts = []
    for at, row in enumerate(chance.sample(namesakes, count)):
        phone = re.search(r"(0\d+)-(\d+)-(\d+)", unicodedata.normalize("NFKC", row.keys.get("phone", ("",))[0]))
        if phone and at % 2:
            detail = f"電話は{chance.choice(_PHONE_SPELLINGS)(*phone.groups())}です。"
        else:
            detail = f"住所は{row.columns.get('address', '')}です。"
        texts.append(text_about(row, row.name, detail, chance))
    return texts


_PHONE_SPELLINGS: Sequence[Callable[[str, str, str], str]] = (
    lambda area, exchange, line: f"{area}-{exchange}-{line}",
    lambda area, exchange, line: f"{area}{exchange}{line}",
    lambda area, exchange, line: f"({area}) {exchange} {line}",
    lambda area, exchange, line: f"{area}({exchange}){line}",
    lambda area, exchange, line: f"+81 {area[1:]}-{exchange}-{line}",
    lambda area, exchange, line: f"{area}-{exchange}-{line}".translate(_FULL_WIDTH),
)


def training_set(rows: Sequence[Record], count: int) -> tuple[list[Record], list[Labelled]]:
    """A table of about a tenth of the rows, and texts of which a third are about rows left out of it.

    Rows with the same ending stay together, so names collide as they do in the whole table.
    """
    chance = random.Random(3)
    endings = sorted({row.name[-3:] for row in rows})
    kept = set(chance.sample(endings, len(endings) // 7))
    world = [row for row in rows if row.name[-3:] in kept]
    table = chance.sample(world, len(world) * 2 // 3)
    listed = {row.id for row in table}
    texts = [
        text_about(row, _shop_as_written(row.name, chance), usual_detail(row, chance), chance)
        for row in chance.sample(world, count)
    ]
    return table, [(text, text.id if text.id in listed else None) for text in texts]


def _shop_as_written(name: str, chance: random.Random) -> str:
    words, lot = name.split(), chance.random()
    if lot < 0.15:
        return misspelt(name, chance)
    return name if lot > 0.4 or len(words) < 2 else chance.choice((words[0], max(words, key=len), "".join(words)))


def as_written(name: str, chance: random.Random) -> tuple[str, float]:
    """A form of a person's name, and how many times more people would be called so."""
    if chance.random() < 0.65:
        return name if name.isascii() else name.replace(" ", ""), 1
    first, last = name.split()
    if has_japanese(name):
        return chance.choice(((name, 1), (first, 1e5)))
    forms = (
        (misspelt(name, chance), 3),
        (misspelt(name, chance), 3),
        (f"{last}, {first}", 1),
        (f"{first} {chance.choice('AEJLM')}. {last}", 2),
        (f"{first[0]}. {last}", 100),
        (last, 1e5),
        (last, 1e5),
        (first, 1e7),
    )
    return chance.choice(forms)
