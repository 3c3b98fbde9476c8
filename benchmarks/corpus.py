"""Pages to measure with: real ones, real ones recombined under made-up names, and generated ones."""

import random
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path

import orjson
from wordfreq import top_n_list

from esperson.errors import InputError
from esperson.sources.labelled.groups import LabelledName, read_labelled_names
from esperson.text.decoding import decode
from esperson.values import Json

_GIVEN = ("Orla", "Tamsin", "Corwin", "Idris", "Maren", "Anselm", "Linnea", "Bastian", "Yara", "Evander")
_FAMILY = ("Quillfeather", "Vantreese", "Holloweigh", "Brackenridge", "Stroudly")
MADE_UP_NAMES = [f"{given} {family}" for family, given in product(_FAMILY, _GIVEN)]

_PEOPLE_PER_NAME = 20
_TOPIC_WORDS = 12


def real_names(data: Path) -> list[LabelledName]:
    return read_labelled_names(data / "groups" / "weps1-pages")


def real_pages(name: LabelledName) -> Iterator[Json]:
    """The hits whose page is text, with ids that are unique across names, and both `path` and `html`."""
    folder = name.hits.parent
    for hit in map(orjson.loads, name.hits.read_bytes().splitlines()):
        if "path" in hit:
            path = folder / hit["path"]
            with suppress(InputError):
                yield {
                    "id": f"{folder.name}/{hit['id']}",
                    "url": hit["url"],
                    "path": path,
                    "html": decode(path.read_bytes()),
                }


def recombined_pages(data: Path, hits: Sequence[int]) -> Iterator[Json]:
    """Each of the first `MADE_UP_NAMES` replaces real names, one after another, until it has that many hits."""
    names = iter(real_names(data))
    for made_up, wanted in zip(MADE_UP_NAMES, hits, strict=False):
        # A name in the markup alone is no hit, hence the margin.
        missing = wanted * 1.15
        while missing > 0:
            real = next(names)
            for page in real_pages(real):
                html = renamed(page["html"], real.name, made_up)
                missing -= made_up in html
                yield {"id": page["id"], "url": page["url"], "html": html}


def real_people(data: Path) -> list[list[str]]:
    """Each person's judged pages, under the ids of `real_pages`."""
    return [[f"{name.hits.parent.name}/{id_}" for id_ in person] for name in real_names(data) for person in name.people]


def renamed(html: str, real: str, made_up: str) -> str:
    for old, new in zip(real.split(), made_up.split(), strict=True):
        html = re.sub(rf"\b{old}\b", new, html, flags=re.IGNORECASE)
    return html


def generated_pages(count: int, names: Sequence[str] = MADE_UP_NAMES) -> Iterator[Json]:
    """Two sentences each. The names take turns, so ten times the pages means ten times the matches for each."""
    chance = random.Random(1)
    words = [word for word in top_n_list("en", 30_000)[2000:] if word.isalpha()]
    people = [[chance.sample(words, _TOPIC_WORDS) for _ in range(_PEOPLE_PER_NAME)] for _ in names]
    for number in range(count):
        which = number % len(names)
        name, (employer, town, *topic) = names[which], chance.choice(people[which])
        own, stray = chance.sample(topic, 3), chance.sample(words, 3)
        yield {
            "id": str(number),
            "url": f"https://{stray[0]}.example/{number}",
            "title": f"{own[0].title()} {stray[1]}",
            "text": f"{name} of the {employer.title()} Institute spoke in {town.title()}. "
            f"The talk was on {own[1]} {own[2]} and {stray[2]}.",
        }
