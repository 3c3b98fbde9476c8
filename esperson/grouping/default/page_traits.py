"""What each page says of the person, besides its features: its topic, the name's form, facts and years."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from esperson.facts import Fact, contradict
from esperson.facts.occupations import same_occupation
from esperson.features.embedding import VECTOR_SIZE
from esperson.features.pages.packed import FeatureKind
from esperson.grouping.constraints import PageConstraints
from esperson.grouping.entries import Matrix
from esperson.grouping.hitset import JAPANESE_WIDTH, HitSet
from esperson.grouping.named_pages import NamedParts
from esperson.names import Name, are_in_conflict
from esperson.names.comparison import may_be_personal

_OPENING_WEIGHT = 0.5
_PASSAGES_WITH_THE_NAME = 2
_YEAR_REACH = 400
_LONG_AGO = 1930
_USUAL_LOG_LENGTH = 6.5
_MOST_MENTIONS = 10
_MOST_VALUES = 100
_LASTING_FACTS = frozenset({"born", "died", "gender", "age"})


class Choices(NamedTuple):
    """Pages by the values that they state, and values by how well they agree, from 0 to 1."""

    stated: Matrix
    agreement: Matrix


def topics(hits: HitSet) -> Matrix:
    """A unit vector for each page, from its opening and its passages with the name. It is 0 if there is none."""
    vectors = np.zeros((hits.size, VECTOR_SIZE), np.float32)
    for number, page in enumerate(hits.pages):
        offset, left = 0, _PASSAGES_WITH_THE_NAME
        for part in page.parts:
            for place, (start, end) in enumerate(part.passages):
                if left and any(start <= each.start - offset < end for each in page.mentions):
                    vectors[number] += part.vectors[place]
                    left -= 1
                elif start + offset == 0:
                    vectors[number] += part.vectors[place] * np.float32(_OPENING_WEIGHT)
            offset += len(part.text)
    return unit_rows(vectors)


def unit_rows(vectors: Matrix) -> Matrix:
    return np.asarray(vectors / np.sqrt(np.einsum("ij,ij->i", vectors, vectors) + np.float32(1e-9))[:, None])


def measures(hits: HitSet) -> dict[str, Matrix]:
    years: list[list[int]] = [[] for _ in hits.pages]
    for row in np.flatnonzero((hits.kind == FeatureKind.YEAR) & (hits.distance < _YEAR_REACH)).tolist():
        years[hits.page.item(row)].append(int(hits.label(row)))
    year = np.array([median(own) if own else 0 for own in years])
    length = np.array([len(page.text) for page in hits.pages]) * np.where(hits.japanese, JAPANESE_WIDTH, 1)
    return {
        "year": year,
        "dated": np.sign(year),
        "long ago": np.sign(year) * (year < _LONG_AGO),
        "length": np.log(length + 20) - _USUAL_LOG_LENGTH,
        "mentions": np.log([(1 + min(len(page.mentions), _MOST_MENTIONS)) / 2 for page in hits.pages]),
    }


def choices(hits: HitSet) -> dict[str, Choices]:
    def stated(*kinds: str) -> list[list[str]]:
        return [[fact.value for fact in own if fact.kind in kinds and fact.sure] for own in hits.facts]

    return {
        "fuller name": _choices([_details(page, hits.name) for page in hits.pages]),
        "occupation": _choices(stated("occupation"), _occupations_agree),
        "employer or dates": _choices(stated("employer", "school", "born", "died")),
    }


def add_conflicts(hits: HitSet, known: PageConstraints) -> None:
    """Names that cannot be one person's stay apart, and so do dates of birth or death, and stated genders."""
    known.part_by([_sure_form(page, hits.name) for page in hits.pages], are_in_conflict)
    known.part_by([frozenset(_lasting(own)) for own in hits.facts], contradict)


def _sure_form(page: NamedParts, sought: Name) -> Name | None:
    """Capitalised words on either side of a person's name are more often a heading's than part of the name."""
    name = page.form.name if page.form else None
    if not (name and sought.given and may_be_personal(sought)) or sought.japanese:
        return name
    runs_on = sought.family[-1] in (*name.middle, *name.family[:-1]) and sought.family[-1] != name.family[-1]
    starts_early = sought.given[0] in (*name.middle, *name.family) and name.given[:1] != sought.given[:1]
    return None if runs_on or starts_early or len(name.middle) > len(sought.middle) + 2 else name


def _lasting(facts: Iterable[Fact]) -> Iterable[Fact]:
    return (fact._replace(quote="", page="") for fact in facts if fact.sure and fact.kind in _LASTING_FACTS)


def _details(page: NamedParts, sought: Name) -> list[str]:
    """What the page's form of the name adds to the one that was searched for."""
    if not page.form:
        return []
    name = page.form.name
    has_given = len("".join(sought.given)) > 1
    given = name.given[0] if name.given and len(name.given[0]) > 1 and not has_given else ""
    middle = name.middle[0][0] if name.middle and not sought.middle else ""
    return [each for each in (given, middle, name.generation if not sought.generation else "") if each]


def _choices(stated: Sequence[Sequence[Hashable]], agree: Callable[[Any, Any], float] | None = None) -> Choices:
    """Only the commonest values count, so that the work does not grow with the square of the hits."""
    pages: dict[Hashable, list[int]] = {}
    for page, values in enumerate(stated):
        for value in values:
            pages.setdefault(value, []).append(page)
    kept = sorted(pages, key=lambda value: -len(pages[value]))[:_MOST_VALUES]
    table = np.zeros((len(stated), len(kept)), np.float32)
    for column, value in enumerate(kept):
        table[pages[value], column] = 1
    agreement = np.eye(len(kept), dtype=np.float32)
    for one, value in enumerate(kept if agree else ()):
        agreement[one, :one] = agreement[:one, one] = [agree(value, other) for other in kept[:one]]  # type: ignore[misc]
    return Choices(table, agreement)


def _occupations_agree(one: str, other: str) -> float:
    match = same_occupation(one, other)
    return match.strength if match.verdict == "agrees" else 0
