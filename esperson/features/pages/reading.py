"""Decides which lines of a page the spaCy model reads, since the model is most of the indexing time."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from esperson.features.analyser import Analyser, Analysis, Entity, EntityKind
from esperson.features.pages.rules import analyse_by_rule, capitalised_runs

_MODEL_CHARACTERS = {"en": 2500, "ja": 10_000}
_CHARACTERS_BY_A_NAME, _MOST_MENTIONS = 400, 3
_SENTENCE_WORDS = 5


class LineReader:
    """Reads one page, a part at a time."""

    def __init__(self, analyser: Analyser) -> None:
        self._analyser = analyser
        self._budget = _MODEL_CHARACTERS[analyser.language]
        self._known: dict[str, EntityKind] = {}

    def read(self, text: str, mentions: Sequence[int] | None = None) -> Analysis:
        """Given where the one name of interest stands, the English model reads only the lines nearest to it."""
        lines, analyser = text.split("\n"), self._analyser
        order: Sequence[int] = range(len(lines))
        if mentions is not None and analyser.language == "en":
            self._budget = _CHARACTERS_BY_A_NAME if mentions or len(text) < _CHARACTERS_BY_A_NAME else 0
            named = {text.count("\n", 0, each) for each in mentions[:_MOST_MENTIONS]}
            order = sorted(order, key=lambda number: min((abs(number - each) for each in named), default=0))
        chosen, others = [], []
        for number in order:
            if self._budget > 0 and (analyser.language == "ja" or _needs_model(lines[number])):
                chosen.append(number)
                self._budget -= len(lines[number])
            else:
                others.append(number)
        chosen, others = sorted(chosen), sorted(others)
        whole = Analysis()
        _add(whole, lines, chosen, analyser.analyse)
        if analyser.language == "ja":
            _add(whole, lines, others, lambda rest: analyser.analyse(rest, entities=False))
            return whole
        self._known |= {text[start:end]: kind for start, end, kind in whole.entities}
        # The model misses many names, above all in lists of authors.
        _add(whole, lines, chosen, capitalised_runs)
        _add(whole, lines, others, lambda rest: analyse_by_rule(rest, self._known))
        return whole


def _add(whole: Analysis, lines: Sequence[str], numbers: Sequence[int], analyse: Callable[[str], Analysis]) -> None:
    """Analyse some lines as one text, and add what is found at its place among all the lines."""
    if not (text := "\n".join(lines[number] for number in numbers)):
        return
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    own_starts = [0, *accumulate(len(lines[number]) + 1 for number in numbers)]
    found = analyse(text)

    def shift(offset: int) -> int:
        line = bisect_right(own_starts, offset) - 1
        return starts[numbers[line]] - own_starts[line]

    whole.entities += [Entity(start + (by := shift(start)), end + by, kind) for start, end, kind in found.entities]
    for phrase in found.phrases:
        by = shift(phrase[0][0])
        whole.phrases.append([(start + by, end + by) for start, end in phrase])


def _needs_model(line: str) -> bool:
    """A sentence with a capital after its first letter. The model finds little in anything else that rules miss."""
    return (
        line.count(" ") >= _SENTENCE_WORDS - 1 and not line[1:].islower() and not line.isupper() and " | " not in line
    )
