"""Runs a spaCy model, and reduces what it says to entities, noun phrases and nouns."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple
from unicodedata import normalize

from esperson.errors import SetupError
from esperson.values import Language

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

EntityKind = Literal["person", "organisation", "location", "other"]

# Short chunks keep the model's matrices in the CPU's cache.
_CHUNK_CHARACTERS = 3000
# Sudachi takes 49,149 bytes, and 65,535 once it has normalised them, which turns ﷺ into 18 characters.
_NORMALISED_BYTES = 40_000
_UNUSED_COMPONENTS = ["parser", "senter", "lemmatizer", "attribute_ruler"]
_ENTITY_KINDS: dict[str, EntityKind] = {
    **dict.fromkeys(("PERSON", "PER"), "person"),
    "ORG": "organisation",
    **dict.fromkeys(("GPE", "LOC", "FAC"), "location"),
    **dict.fromkeys(("WORK_OF_ART", "EVENT", "PRODUCT", "MISC"), "other"),
}
# English is tagged in the Penn Treebank's way, and Japanese in UniDic's.
_NOUN_TAGS = ("NN", "名詞-普通名詞", "名詞-固有名詞")
_MODIFIER_TAGS = ("JJ", "接頭辞")
_SUFFIX_TAGS = ("接尾辞-名詞的",)


class Entity(NamedTuple):
    start: int
    end: int
    kind: EntityKind


Stretch = tuple[int, int]


@dataclass(slots=True)
class Analysis:
    """What a text holds, as offsets into it. A phrase is the list of its words."""

    entities: list[Entity] = field(default_factory=list)
    phrases: list[list[Stretch]] = field(default_factory=list)
    nouns: list[Stretch] = field(default_factory=list)


class Analyser:
    """One language's model. Threads may share it."""

    def __init__(self, language: Language, model: str) -> None:
        import spacy
        from thinc.api import NumpyOps, set_current_ops
        from threadpoolctl import ThreadpoolController

        # NumPy's BLAS is a third faster than the BLIS that spaCy ships.
        set_current_ops(NumpyOps(use_blis=False))
        # Sudachi tags Japanese as it splits it, so that model needs no tagger.
        unused = _UNUSED_COMPONENTS + (["morphologizer"] if language == "ja" else [])
        try:
            self._nlp = spacy.load(model, exclude=unused)
        except (OSError, ValueError, ImportError) as error:
            raise SetupError(
                f"The spaCy model {model!r} cannot be loaded: {error} "
                f"Correct or unset ESPERSON_MODEL_{language.upper()}."
            ) from None
        if "tok2vec" in self._nlp.pipe_names and not self._nlp.get_pipe("tok2vec").listening_components:  # type: ignore[attr-defined]
            self._nlp.remove_pipe("tok2vec")
        self._lock = threading.Lock()
        self._threads = ThreadpoolController()
        self.language = language
        self.name = "{lang}_{name}-{version}".format_map(self._nlp.meta)

    def analyse(self, text: str, *, entities: bool = True) -> Analysis:
        """Without `entities` this is several times faster."""
        analysis = Analysis()
        # Without the memory zone, the vocabulary would keep every word that it ever met.
        # The matrices are small, so more BLAS threads only contend for the cores.
        with self._lock, self._nlp.memory_zone(), self._threads.limit(limits=1, user_api="blas"):
            for offset, chunk in _chunks(text):
                document = self._nlp(chunk, disable=[] if entities else ["ner"])
                analysis.entities += _entities(document, offset)
                _add_phrases(document, offset, analysis)
        return analysis


@cache
def analyser(language: Language, model: str) -> Analyser:
    """The process's one copy of a model, given by package name or folder."""
    return Analyser(language, model)


def _chunks(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    while start < len(text):
        end = start + _CHUNK_CHARACTERS
        while len(normalize("NFKC", text[start:end]).encode(errors="replace")) > _NORMALISED_BYTES:
            end = (start + end) // 2
        if end < len(text):
            breaks = (text.rfind(mark, (start + end) // 2, end) for mark in ("\n", "。", ". ", " "))
            end = next((found + 1 for found in breaks if found >= 0), end)
        yield start, text[start:end]
        start = end


def _entities(document: "Doc", offset: int) -> Iterator[Entity]:
    for entity in document.ents:
        if kind := _ENTITY_KINDS.get(entity.label_):
            # The model runs on across line breaks, but a name does not.
            start = offset + entity.start_char
            for line in entity.text.split("\n"):
                if line.strip():
                    yield Entity(start, start + len(line), kind)
                start += len(line) + 1


def _add_phrases(document: "Doc", offset: int, analysis: Analysis) -> None:
    run: list[Token] = []
    for token in document:
        tag = token.tag_
        fits = tag.startswith(_NOUN_TAGS + _MODIFIER_TAGS) or (run and tag.startswith(_SUFFIX_TAGS))
        if fits and token.text[0].isalnum():
            run.append(token)
            if tag.startswith(_NOUN_TAGS):
                analysis.nouns.append(_stretch(token, offset))
        elif run:
            _close_phrase(run, offset, analysis)
            run = []
    _close_phrase(run, offset, analysis)


def _close_phrase(run: Sequence["Token"], offset: int, analysis: Analysis) -> None:
    while run and run[-1].tag_.startswith(_MODIFIER_TAGS):
        run = run[:-1]
    if run:
        analysis.phrases.append([_stretch(token, offset) for token in run])


def _stretch(token: "Token", offset: int) -> Stretch:
    return offset + token.idx, offset + token.idx + len(token)
