"""The entities and keywords at the start of a description. People browse them, and linking does not read them."""

import threading
from functools import cache
from itertools import groupby
from typing import Any

from esperson.facts.organisations import is_organisation
from esperson.features.analyser import Analysis, Entity, EntityKind
from esperson.features.keywords import keyword_scores
from esperson.features.models import Models
from esperson.values import Json

# A description says who or what it is about at its start.
_READ_CHARACTERS = {"en": 400, "ja": 160}
_FIELDS = {"person": "persons", "organisation": "organisations", "location": "locations"}
_KINDS_OF_NAME: dict[str, EntityKind] = {"人名": "person", "地名": "location"}
_tokenizing = threading.Lock()


def add_entities(document: Json, models: Models) -> str | None:
    """Returns the name of the model, if one was used."""
    text, limit = document["description"], _READ_CHARACTERS[document["language"]]
    if len(text) > limit:
        text = text[: max(text.rfind(mark, 0, limit) for mark in " 。、\n") + 1 or limit]
    analyser = None if document["language"] == "ja" else models.analyser(document["language"])
    analysis = analyser.analyse(text) if analyser else _by_dictionary(text)
    for start, end, kind in analysis.entities:
        if end - start > 1 and (field := _FIELDS.get(kind)) and text[start:end] not in document.setdefault(field, []):
            document[field].append(text[start:end])
    document["keywords"] = list(keyword_scores(text, analysis.phrases))
    return analyser.name if analyser else None


def _by_dictionary(text: str) -> Analysis:
    """Sudachi's dictionary marks the names of people and places, in a twentieth of the time that the model takes."""
    with _tokenizing:
        words = [(word.begin(), word.end(), word.part_of_speech()) for word in _tokenizer().tokenize(text)]
    analysis = Analysis()
    for is_phrase, run in groupby(words, lambda word: _is_nominal(word[2]) and text[word[0] : word[1]].isalnum()):
        if is_phrase:
            phrase = list(run)
            analysis.phrases.append([(start, end) for start, end, _ in phrase])
            analysis.entities += _entities(text, phrase)
    return analysis


def _is_nominal(tag: tuple[str, ...]) -> bool:
    return tag[1] in ("普通名詞", "固有名詞", "名詞的") or tag[0] == "接頭辞"


def _entities(text: str, phrase: list[tuple[int, int, tuple[str, ...]]]) -> list[Entity]:
    start, end = phrase[0][0], phrase[-1][1]
    if any(tag[1] == "固有名詞" for _, _, tag in phrase) and is_organisation(text[start:end]):
        return [Entity(start, end, "organisation")]
    runs = ((kind, list(run)) for kind, run in groupby(phrase, lambda word: _KINDS_OF_NAME.get(word[2][2])))
    return [Entity(run[0][0], run[-1][1], kind) for kind, run in runs if kind]


@cache
def _tokenizer() -> Any:
    from sudachipy import Dictionary

    return Dictionary().tokenizer(fields={"pos"})
