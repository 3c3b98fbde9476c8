"""The occupation that a page suggests where it states none: a filmography is an actor's, and a listing an agent's."""

import re
from collections import defaultdict

from esperson.facts.occupations import is_general, lexicon, occupations_in, usual_noun
from esperson.facts.values import Fact
from esperson.facts.vocabulary import plain, word_class
from esperson.text.folding import has_japanese

_BEFORE, _AFTER, _OPENING = 80, 160, 1200
_NOUN, _HINT, _TITLE, _FAR = 1.0, 0.6, 2.0, 0.5
_ENOUGH = 1.0
_BYLINE = re.compile(r"\b[Bb]y:? $")
_BOOK = re.compile(r"\b(?:ISBN|[Pp]aperback|[Hh]ardcover|[Hh]ardback|[Bb]ooks?|novels?)\b")
_CAST = re.compile(r"\b(?:[Ss]tarring|[Ss]tars|[Cc]ast|[Aa]ctors)\b[^\n.]{0,120}$")


def guess_occupation(text: str, start: int, end: int, page: str, *, is_subject: bool) -> list[Fact]:
    """Words near the name count only on a page about this person: elsewhere they are as often about others."""
    name = frozenset(plain(text[start:end]).split())
    title = text[: max(text.find("\n", 0, 200), 0)]
    before = text[max(start - _BEFORE, 0) : start]
    near = f"{before} {text[end : end + _AFTER]}"
    scores: defaultdict[str, float] = defaultdict(float)
    words: dict[str, str] = {}
    if _CAST.search(before):
        scores["actor"] += _TITLE
    elif (_BYLINE.search(before) or is_subject) and _BOOK.search(f"{title} {near}"):
        scores["writer"] += _NOUN
    stretches = [(title, _TITLE), (near, _FAR), (text[len(title) : _OPENING], _FAR)] if is_subject else []
    for stretch, weight in stretches:
        for concept, written, named in occupations_in(stretch):
            # "Baker" and "Dean" are more often names.
            if written not in name and (written not in word_class("surname") or written in stretch):
                scores[concept] += weight * (_NOUN if named else _HINT) * (0.5 if is_general(concept) else 1)
                if (named or written[:-1] in lexicon().nouns) and (weight == _TITLE or scores[concept] <= _FAR):
                    words.setdefault(concept, written if named else written[:-1])
    for concept, score in sorted(scores.items(), key=lambda each: -each[1])[:1]:
        if score >= _ENOUGH and (
            noun := words.get(concept) or usual_noun(concept, japanese=has_japanese(text[start:end]))
        ):
            quote = title if is_subject else f"{before}{text[start : end + _BEFORE]}"
            return [Fact("occupation", noun, concept, " ".join(quote.split()), page, sure=False)]
    return []
