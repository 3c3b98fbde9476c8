"""Invented private people, and what texts say of them and of the strangers who bear their names.

The chances here are assumptions about the world, and the fit turns them into weights.
"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from esperson.text.word_lists import rows
from esperson.values import Language, Record, Span, Text

TEXT_DATE = "2024-06-01"

_POPULATION = {"en": 330e6, "ja": 125e6}
_EMPLOYERS = {
    "en": (
        "Atlas Beacon Granite Harbor Juniper Lakeside Meridian Redwood Ashgrove Tolliver Kessock Brandt National City",
        "Bank College Group Hospital Labs Studio Partners Foods",
    ),
    "ja": ("東和 さくら 青葉 北斗 みなと 丸菱 大成 朝霧 中央 日本", "銀行 病院 大学 商事 電機 工業 建設 製薬"),
}
_HEADERS = {
    "en": ("occupation", "employer", "city", "birth_year", "date of birth", "gender"),
    "ja": ("職業", "勤務先", "住所", "生年", "生年月日", "性別"),
}
_MONTHS = "January February March April May June July August September October November December"
# How often a namesake has the same fact by chance. Users' texts tend to be from their own city.
_COINCIDENCES = {"city": 0.25, "job": 0.02, "employer": 0.003}
# How often a table is out of date.
_CHANGES = {"city": 0.08, "job": 0.04, "employer": 0.1}


@dataclass(frozen=True, slots=True)
class Person:
    language: Language
    name: str
    job: tuple[str, ...]
    employer: str
    city: tuple[str, ...]
    born: tuple[int, int, int]
    female: bool


class Names:
    """Given and family names, joined at random and as often as they occur."""

    def __init__(self, language: Language, given: dict[str, float], family: dict[str, float]) -> None:
        self.language, self._given, self._family = language, given, family
        self._lots = [(list(shares), list(accumulate(shares.values()))) for shares in (given, family)]

    @classmethod
    def of(cls, people: Sequence[Record]) -> "Names":
        pairs = [words for person in people if len(words := person.name.split()) == 2 and "." not in person.name]
        given, family = (Counter(words) for words in zip(*pairs, strict=True))
        return cls("en", *({word: n / len(pairs) for word, n in each.items()} for each in (given, family)))

    @classmethod
    def japanese(cls) -> "Names":
        family, given = (row[0].split() for row in rows(__package__, "japanese_names.txt"))
        return cls(
            "ja", *({w: 0.012 * 0.003 ** (at / len(each)) for at, w in enumerate(each)} for each in (given, family))
        )

    def share_of(self, family: str) -> float:
        return self._family.get(family, 0)

    def draw(self, chance: random.Random) -> tuple[str, float]:
        """A name, and how many people bear it."""
        if self.language == "ja":
            given, family = (chance.choice(words) for words, _ in self._lots)
        else:
            given, family = (chance.choices(words, cum_weights=sums)[0] for words, sums in self._lots)
        bearers = self._given[given] * self._family[family] * _POPULATION[self.language]
        return f"{family} {given}" if self.language == "ja" else f"{given} {family}", bearers


def chance_of_being_listed(bearers: float) -> float:
    """That a full name in a user's text means the one in their table: 3 in 4 if it is unique, 2% for John Smith."""
    odds = 3 / (1 + bearers) ** 0.45
    return odds / (1 + odds)


def invent(language: Language, name: str, chance: random.Random) -> Person:
    columns = slice(2, 4) if language == "ja" else slice(0, 2)
    job, city = (chance.choice(rows(__package__, file))[columns] for file in ("occupations.tsv", "cities.tsv"))
    employer = ("" if language == "ja" else " ").join(chance.choice(words.split()) for words in _EMPLOYERS[language])
    born = chance.randint(1945, 2002), chance.randint(1, 12), chance.randint(1, 28)
    return Person(language, name, job, employer, city, born, chance.random() < 0.5)


def namesake(person: Person, chance: random.Random) -> Person:
    other = invent(person.language, person.name, chance)
    # The lists here are short, and the world's are not.
    while other.employer[:2] == person.employer[:2] or other.job == person.job or other.city == person.city:
        other = invent(person.language, person.name, chance)
    same = {fact: getattr(person, fact) for fact, odds in _COINCIDENCES.items() if chance.random() < odds}
    return replace(other, female=person.female, **same)


def later(person: Person, chance: random.Random) -> Person:
    other = invent(person.language, person.name, chance)
    return replace(person, **{fact: getattr(other, fact) for fact, odds in _CHANGES.items() if chance.random() < odds})


def record_of(id_: str, person: Person, chance: random.Random) -> Record:
    """With some of the columns that tables have, or a note in their place."""
    year, month, day = person.born
    values = (
        person.job[0],
        person.employer,
        person.city[0],
        str(year),
        f"{year}-{month:02}-{day:02}",
        "MF"[person.female],
    )
    shares = 0.75, 0.6, 0.8, *chance.choice(((0, 0), (1, 0), (0, 1))), 0.2
    columns = {
        header: value
        for header, value, share in zip(_HEADERS[person.language], values, shares, strict=True)
        if chance.random() < share
    }
    if chance.random() < 0.75:
        return Record(id_, person.name, columns=columns)
    notes = {
        "en": ("{1} at {2}", "{0} is a {1} at {2} in {3}.", "{0} is a {1} in {3}, born in {4}."),
        "ja": ("{2}の{1}", "{0}は{3}の{2}に勤める{1}。"),
    }
    return Record(id_, person.name, description=chance.choice(notes[person.language]).format(person.name, *values))


def text_about(id_: str, person: Person, written: str, chance: random.Random, sentences: int = 1) -> Text:
    year, month, day = person.born
    templates = [template for language, template in rows(__package__, "sentences.tsv") if language == person.language]
    text = " ".join(chance.choices(templates, k=sentences)).replace("\\n", "\n")
    text = text.format(
        name="\0",
        occupation=chance.choice((person.job[0], *person.job)),
        employer=person.employer,
        city=person.city[0],
        region=person.city[1],
        year=year,
        date=f"{day} {_MONTHS.split()[month - 1]} {year}",
        age=int(TEXT_DATE[:4]) - year,
        title="Ms" if person.female else "Mr",
        pronoun="She" if person.female else "He",
    )
    places = [at for at, character in enumerate(text) if character == "\0"]
    starts = [place + before * (len(written) - 1) for before, place in enumerate(places)]
    return Text(
        id_, text.replace("\0", written), tuple(Span(start, start + len(written)) for start in starts), date=TEXT_DATE
    )
