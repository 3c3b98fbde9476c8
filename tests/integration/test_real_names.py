"""Links over real names, in texts whose context agrees with the record whoever is named.

python -m pytest -s tests/integration/test_real_names.py  # prints the rates
"""

import csv
import random
import re
import unicodedata
from collections import defaultdict
from pathlib import Path

import pytest

from esperson.names import compare, parse_name

TABLES = Path(__file__).parents[2] / "data" / "tables"
pytestmark = [pytest.mark.once, pytest.mark.skipif(not TABLES.is_dir(), reason="needs data/tables")]

PAIRS = 1000
JOBS = "nurse surveyor teacher architect pharmacist geologist".split()  # noqa: SIM905
CITIES = "Reno Tulsa Boise Akron Fresno Duluth".split()  # noqa: SIM905
EMPLOYERS = ("Tarn Holdings", "Quillon Partners", "Marlow Institute", "Ostrander Group")
PERSON = "On Monday {name}, a {occupation} at {employer} in {city}, spoke."
SHOP = "昨日は{name}でランチをしました。住所は{address}です。"


def read(name):
    with (TABLES / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def with_a_slip(word, chance):
    """A letter dropped, doubled, swapped with the next or replaced. A kanji is never replaced by another."""
    at = chance.choice([at for at, letter in enumerate(word[:-1]) if at and letter.isalpha()] or [1])
    other = chance.choice("aeinorst" if word[at].isascii() else "あいんのアン")
    changes = (word[at + 1], word[at] * 2 + word[at + 1], word[at + 1] + word[at], other + word[at + 1])
    return word[:at] + chance.choice(changes) + word[at + 2 :]


def linked(esperson, collection, template, rows, names):
    """The share of the names that link to their row."""
    start = template.index("{")
    texts = [
        {"text": template.format(**{**row, "name": name}), "mentions": [{"start": start, "end": start + len(name)}]}
        for row, name in zip(rows, names, strict=True)
    ]
    answers = esperson.link(texts, collection=collection)
    return sum(text.mentions[0].record == row["id"] for row, text in zip(rows, answers, strict=True)) / len(rows)


def check(rates):
    print({kind: round(rate, 3) for kind, rate in rates.items()})
    assert rates.pop("another") < 0.01
    assert min(rates.values()) >= 0.95


def test_people_who_share_a_surname(esperson, collection):
    chance, bearers = random.Random(0), defaultdict(set)
    for row in read("players-en.csv"):
        if re.fullmatch(r"[A-Z][a-z]{2,} [A-Z][a-z]{2,}", row["name"]):
            given, family = row["name"].split()
            bearers[family].add(given)
    real = set(bearers).union(*bearers.values())
    families = chance.sample(sorted(family for family, given in bearers.items() if len(given) > 1), PAIRS)
    people = [(*chance.sample(sorted(bearers[family]), 2), family) for family in families]
    rows = [
        {
            "id": str(at),
            "name": f"{given} {family}",
            "occupation": chance.choice(JOBS),
            "employer": chance.choice(EMPLOYERS),
            "city": chance.choice(CITIES),
        }
        for at, (given, _, family) in enumerate(people)
    ]
    esperson.load_records(rows, collection=collection)

    def slip(given, _, family):
        """One that gives another listed name is no slip."""
        words, at = [given, family], chance.randrange(2)
        words[at] = next((word for _ in range(20) if (word := with_a_slip(words[at], chance)) not in real), words[at])
        return " ".join(words)

    def other_form(given, _, family):
        forms = (f"{family}, {given}", f"{family.upper()} {given}", f"{given} R. {family}", f"{given[0]}. {family}")
        return chance.choice((*forms, f"{family} {given[0]}R", f"Dr. {given} {family}", f"{given} {family} Jr."))

    writers = {"another": lambda _, other, family: f"{other} {family}", "slips": slip, "other forms": other_form}
    check(
        {
            kind: linked(esperson, collection, PERSON, rows, [write(*person) for person in people])
            for kind, write in writers.items()
        }
    )


def test_real_surnames_one_letter_apart():
    chance = random.Random(0)
    names = (row["name"] for row in read("players-en.csv"))
    bearers = [name.split()[1] for name in names if re.fullmatch(r"[A-Z][a-z]{2,} [A-Z][a-z]{2,}", name)]
    real, pairs = set(bearers), []
    for family in chance.sample(bearers, 3 * PAIRS):
        changed = {
            (family[:at] + letter + family[at + dropped :]).title()
            for at in range(len(family) + 1)
            for letter in ("", *"abcdefghijklmnopqrstuvwxyz")
            for dropped in (0, 1)
        }
        if others := sorted((changed & real) - {family}):
            pairs.append((parse_name(f"Ida {family}"), parse_name(f"Ida {chance.choice(others)}")))
    both_ways = [not compare(*each).conflicts for pair in pairs for each in (pair, pair[::-1])]
    print({"taken for one name": round(sum(both_ways) / len(both_ways), 3)})
    assert sum(both_ways) / len(both_ways) < 0.3


def test_branches_of_one_chain(esperson, collection):
    chance, chains = random.Random(0), defaultdict(dict)
    for row in read("shops-ja.csv"):
        words = unicodedata.normalize("NFKC", row["name"]).split()
        if len(words) == 2 and re.fullmatch(r"\w{2,}店", words[1]) and "\n" not in row["name"]:
            chains[words[0]][words[1]] = {"id": row["id"], "name": " ".join(words), "address": row["address"]}
    pairs = [chance.sample(list(branches.values()), 2) for branches in chains.values() if len(branches) > 1]
    rows, siblings = zip(*chance.sample(pairs, PAIRS), strict=True)
    esperson.load_records(rows, collection=collection)

    def other_form(name):
        wide = "".join(chr(ord(each) + 0xFEE0) if "!" <= each <= "~" else each for each in name)
        kana = "".join(chr(ord(each) - 0x60) if "ァ" <= each <= "ヶ" else each for each in name)
        return chance.choice((name.replace(" ", ""), wide.replace(" ", "\u3000"), kana, f"株式会社{name}", name[:-1]))

    names = {
        "another": [row["name"] for row in siblings],
        "slips": [with_a_slip(row["name"], chance) for row in rows],
        "other forms": [other_form(row["name"]) for row in rows],
    }
    check({kind: linked(esperson, collection, SHOP, rows, written) for kind, written in names.items()})
