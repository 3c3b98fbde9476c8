"""Compound keywords of an analysed text."""

from collections.abc import Sequence

from esperson.features.analyser import Stretch
from esperson.text.flr import flr_scores


def keyword_scores(text: str, phrases: Sequence[Sequence[Stretch]]) -> dict[str, float]:
    """The FLR of each noun phrase of two or more words, by its spelling in the text."""
    compounds = [phrase for phrase in phrases if len(phrase) > 1]
    words = [tuple(text[start:end].lower() for start, end in phrase) for phrase in compounds]
    scores = flr_scores(words)
    return {text[phrase[0][0] : phrase[-1][1]]: scores[key] for phrase, key in zip(compounds, words, strict=True)}
