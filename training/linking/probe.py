"""Notices stale weights. A fit notes its log-odds for some invented cases, and a test works them out again.

They move when names, facts, terms or signals change. That is the time to fit again.
"""

import random
from collections.abc import Mapping
from pathlib import Path

import orjson

from esperson.linking import linker
from esperson.linking.name_match import match_of
from esperson.linking.passages import Option, Passage
from esperson.linking.records import Counts, KnownRecord
from esperson.linking.scores import Score
from esperson.values import Record
from training.linking import people
from training.linking.groups import assess
from training.linking.mentions import SETTINGS, no_analysis
from training.linking.searches import invented_searches

FILE = Path(__file__).with_name("probe.json")

_GIVEN, _FAMILY = "John Mary Priya Owen Ingrid", "Smith Garcia Thackeray Lindqvist Ward"


def log_odds(mentions: Mapping[str, float], groups: Mapping[str, float]) -> list[float]:
    english = people.Names("en", *(dict.fromkeys(words.split(), 1e-3) for words in (_GIVEN, _FAMILY)))
    found = []
    for names in (english, people.Names.japanese()):
        chance = random.Random(9)
        found += [_summed(score, mentions) for _ in range(60) for score in _mention(names, chance)]
        found += [
            _summed(own[0], groups) for search in invented_searches(names, 8) for own in assess(search).scores[:4]
        ]
    return found


def write(mentions: Mapping[str, float], groups: Mapping[str, float]) -> None:
    FILE.write_bytes(orjson.dumps(log_odds(mentions, groups), option=orjson.OPT_APPEND_NEWLINE))


def _mention(names: people.Names, chance: random.Random) -> list[Score]:
    person = people.invent(names.language, names.draw(chance)[0], chance)
    record = people.record_of("1", person, chance)
    if names.language == "en" and chance.random() < 0.3:
        about = f"(born {person.born[0]}) is a {person.job[0]} from {person.city[0]}, known for {person.employer}."
        record = Record("1", person.name, description=f"{person.name} {about}")
    text = people.text_about("1", chance.choice((person, people.namesake(person, chance))), person.name, chance)
    (mention,) = linker.mentions_at(Passage(text.text, names.language, no_analysis, text.date), text.mentions or ())
    known = KnownRecord.given(record)
    mention.options = [Option(known, match) for match in [match_of(mention.name, known)] if match]
    mention.find_shared_terms()
    return linker.assess([mention], Counts(100, {}, {}), SETTINGS)[mention]


def _summed(score: Score, weights: Mapping[str, float]) -> float:
    return round(sum(weights[name] * value for name, value in score.signals.items()), 1)
