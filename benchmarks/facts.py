"""How often a group's label has the occupation that annotators read off its pages, and how precise profiles are.

python -m benchmarks.facts [FOLDER]

The folder has one for each name, with hits.jsonl, gold.json and facts.json. The product groups and labels the hits
without seeing the last two.
"""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import orjson

from benchmarks.harness import data_folder, options_parser, show
from esperson import Esperson
from esperson.facts.vocabulary import plain
from esperson.grouping.results import Group
from esperson.names.words import MINOR_WORDS
from esperson.sources.labelled.groups import LabelledName, read_labelled_names
from esperson.values import Json

HELD_OUT = ("David Lodge", "Jane Hunter", "Paul Collins")
"""The readers were not developed on these names' pages."""

Annotations = dict[str, dict[str, list[str]]]


def measure_facts(api: Esperson, folder: Path) -> Json:
    parts: dict[str, Counter[tuple[str, bool]]] = {"all": Counter(), "development": Counter(), "held_out": Counter()}
    for labelled in read_labelled_names(folder):
        if (file := labelled.hits.with_name("facts.json")).exists():
            groups = api.rerank(labelled.hits, labelled.name).groups
            outcomes = list(_outcomes(labelled, orjson.loads(file.read_bytes()), groups))
            for part in ("all", "held_out" if labelled.name in HELD_OUT else "development"):
                parts[part].update(outcomes)
    return {part: _shares(counts) for part, counts in parts.items()}


def _outcomes(
    labelled: LabelledName, annotations: Annotations, groups: tuple[Group, ...]
) -> Iterator[tuple[str, bool]]:
    """Each person is judged by the group that has the most of their pages."""
    for person in labelled.people:
        group = max(groups, key=lambda group: (sum(hit.id in person for hit in group.hits), -len(group.hits)))
        if not any(hit.id in person for hit in group.hits):
            group = Group("", (), ())
        if occupations := _annotated(annotations, person, "occupation"):
            yield "label", any(_head(each) in _words(group.label) for each in occupations)
    # An entry is judged by its own hits' people, so that a fault in grouping does not count as one in reading.
    for entry in (entry for group in groups for entry in group.profile):
        pages = [page for person in labelled.people if set(person) & set(entry.hits) for page in person]
        if annotated := _annotated(annotations, pages, entry.kind):
            kind = f"inferred {entry.kind}" if entry.inferred and entry.kind == "occupation" else entry.kind
            yield kind, any(set(_words(entry.text)) & set(_words(each)) for each in annotated)


def _annotated(annotations: Annotations, pages: list[str], kind: str) -> list[str]:
    return [value for page in pages for value in annotations.get(page, {}).get(kind, ())]


def _words(text: str) -> list[str]:
    return [word.removesuffix("s") for word in plain(text).split() if word not in MINOR_WORDS]


def _head(occupation: str) -> str:
    """The "Professor" of "Associate Professor of History"."""
    return "".join(_words(re.split(r" (?:of|at|in|for) |[,(]", occupation)[0])[-1:])


def _shares(counts: Counter[tuple[str, bool]]) -> dict[str, str]:
    totals = {kind: counts[kind, True] + counts[kind, False] for kind, _ in sorted(counts)}
    return {kind: f"{counts[kind, True] / total:.2f} of {total}" for kind, total in totals.items()}


def main() -> None:
    parser = options_parser(__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    options = parser.parse_args()
    with Esperson() as api:
        show(measure_facts(api, options.folder or data_folder() / "groups" / "weps1-pages"), options.json)


if __name__ == "__main__":
    main()
