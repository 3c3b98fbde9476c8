"""Decides which lines of a page the model reads, since the model is nearly all of the indexing time."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from esperson.features.analyser import Analyser, Analysis, Entity
from esperson.features.pages.rules import analyse_by_rule

_MODEL_CHARACTERS = {"en": 2500, "ja": 10_000}
_SENTENCE_WORDS = 5


def read_lines(lines: Sequence[str], analyser: Analyser) -> Analysis:
    """The analysis of the lines joined by line breaks."""
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    budget = _MODEL_CHARACTERS[analyser.language]
    chosen, others = [], []
    for number, line in enumerate(lines):
        if budget > 0 and (analyser.language == "ja" or _needs_model(line)):
            chosen.append(number)
            budget -= len(line)
        else:
            others.append(number)

    whole = Analysis()

    def add(numbers: list[int], analyse: Callable[[str], Analysis]) -> None:
        if not numbers:
            return
        own_starts = [0, *accumulate(len(lines[number]) + 1 for number in numbers)]
        found = analyse("\n".join(lines[number] for number in numbers))

        def shift(offset: int) -> int:
            line = bisect_right(own_starts, offset) - 1
            return starts[numbers[line]] - own_starts[line]

        whole.entities += [Entity(start + (by := shift(start)), end + by, kind) for start, end, kind in found.entities]
        whole.nouns += [(start + (by := shift(start)), end + by) for start, end in found.nouns]
        for phrase in found.phrases:
            by = shift(phrase[0][0])
            whole.phrases.append([(start + by, end + by) for start, end in phrase])

    add(chosen, analyser.analyse)
    if analyser.language == "ja":
        add(others, lambda text: analyser.analyse(text, entities=False))
    else:
        text = "\n".join(lines)
        known = {text[start:end]: kind for start, end, kind in whole.entities}
        add(others, lambda rest: analyse_by_rule(rest, known))
    return whole


def _needs_model(line: str) -> bool:
    """A sentence with a capital after its first letter. The model finds little in anything else that rules miss."""
    return (
        line.count(" ") >= _SENTENCE_WORDS - 1 and not line[1:].islower() and not line.isupper() and " | " not in line
    )
