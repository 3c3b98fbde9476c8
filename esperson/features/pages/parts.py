"""Reads a page into parts, one at a time, so that memory does not grow with more than the text itself."""

from collections.abc import Iterator, Sequence

import numpy as np

from esperson.features.analyser import Stretch
from esperson.features.embedding import VECTOR_SIZE
from esperson.features.models import Models
from esperson.features.pages.content import PageContent
from esperson.features.pages.cutting import LONGEST_LINE, PartText, part_texts, passages, sentence_starts
from esperson.features.pages.occurrences import Occurrence, Tokenised
from esperson.features.pages.packed import FeatureKind, Features, Heading, Part
from esperson.features.pages.page_wide import page_wide_features
from esperson.features.pages.reading import LineReader
from esperson.names.lexicon import is_western_given_name
from esperson.text.contacts import keys_in
from esperson.text.folding import has_japanese, language_of
from esperson.text.urls import normalise_url
from esperson.values import Language

_LONGEST_TITLE = 300
# A passage costs the sentence model as much as 500 characters cost spaCy.
_MOST_PASSAGES = 6
_PROSE_LINE = 120


class PageReader:
    def __init__(self, page: PageContent, models: Models, assumed: Language | None = None) -> None:
        self._page, self.texts = page, list(part_texts(page))
        self.text = "".join(each.text for each in self.texts)
        self.language: Language = "ja" if assumed == "ja" and has_japanese(self.text) else language_of(self.text)
        self.analyser, self._encoder = models.analyser(self.language), models.encoder(self.language)
        self.address = normalise_url(page.url)
        contacts = (keys_in(text, self.language) for text in (*(each.text for each in self.texts), *page.emails))
        self.keys = sorted(set().union(*contacts))
        self._lines = LineReader(self.analyser)
        self._people: set[int] = set()
        self._passages_left = _MOST_PASSAGES

    def read(self, number: int, mentions: Sequence[int] | None = None) -> tuple[Part, Tokenised]:
        """One part, with no FLR yet. Read them in order.

        Given where the one name of interest stands, the models are spared most of what is far from it.
        """
        text, page_starts = self.texts[number]
        tokenised, sentences = Tokenised(text, self.language), sentence_starts(text)
        rows = tokenised.occurrences(self._lines.read(text, mentions))
        chosen = [
            (start, end)
            for start, end in self._chosen_passages(number, rows, sentences)
            if mentions is None or number == start == 0 or any(start <= each < end for each in mentions)
        ]
        vectors = [self._encoder.encode(text[start:end]) for start, end in chosen] if self._encoder else []
        page_wide, labels = ([], []) if number else page_wide_features(self.address, self._page.links, self.keys)
        part = Part(
            text,
            Features.of(rows + page_wide),
            Heading() if number else _heading(self._page, self.texts),
            number,
            self.language == "ja",
            labels,
            np.array(sentences, "<u2"),
            chosen,
            np.array(vectors, np.int8).reshape(-1, VECTOR_SIZE),
            page_starts,
        )
        return part, tokenised

    def _chosen_passages(self, number: int, rows: Sequence[Occurrence], sentences: list[int]) -> Iterator[Stretch]:
        """The page's opening, and the first passages of prose that introduce a person."""
        if not (self._encoder and self._passages_left):
            return
        text = self.texts[number].text
        people = [row for row in rows if _is_person_in_prose(text, row)]
        for start, end in passages(text, sentences):
            new = {row.key for row in people if start <= row.start < end} - self._people
            if self._passages_left and (new or number == start == 0):
                self._people |= new
                self._passages_left -= 1
                yield start, end


def _heading(page: PageContent, texts: Sequence[PartText]) -> Heading:
    title, snippet = " ".join(page.title.split())[:_LONGEST_TITLE], " ".join(page.snippet.split())[:LONGEST_LINE]
    return Heading(page.url, title, snippet, len(texts), page.date)


def _is_person_in_prose(text: str, row: Occurrence) -> bool:
    if row.kind not in (FeatureKind.PERSON, FeatureKind.TITLE):
        return False
    first, *others = text[row.start : row.start + row.length].split()
    if not others or not (row.kind == FeatureKind.PERSON or is_western_given_name(first.lower())):
        return False
    end = text.find("\n", row.start)
    line = text[text.rfind("\n", 0, row.start) + 1 : end if end >= 0 else None]
    return len(line) >= _PROSE_LINE and " | " not in line
