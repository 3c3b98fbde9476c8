"""FLR: a phrase matters when it is frequent, and its words often join others to make phrases."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import TypeVar

Word = TypeVar("Word", bound=Hashable)


def flr_scores(occurrences: Iterable[tuple[Word, ...]]) -> dict[tuple[Word, ...], float]:
    """Score each distinct phrase, given every occurrence of a noun phrase in a text as its words."""
    frequency = Counter(occurrences)
    left: Counter[Word] = Counter()
    right: Counter[Word] = Counter()
    for phrase, count in frequency.items():
        for word in phrase[1:]:
            left[word] += count
        for word in phrase[:-1]:
            right[word] += count

    def mean_lr(phrase: tuple[Word, ...]) -> float:
        return math.exp(sum(math.log((left[word] + 1) * (right[word] + 1)) for word in phrase) / 2 / len(phrase))

    return {phrase: count * mean_lr(phrase) for phrase, count in frequency.items()}
