"""A page of a group, as far as it stands round the name. A search has many pages, so only wanted terms are sought."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import cached_property, lru_cache

from esperson import facts
from esperson.linking.excerpts import Excerpt
from esperson.linking.passages import CHARACTERS_PER_WORD, Shared
from esperson.text.folding import language_of
from esperson.text.keys import CODE, URL, possible_keys
from esperson.text.terms import Context, Occurrence, context_in, terms_in
from esperson.text.urls import normalise_url
from esperson.values import Span

_WINDOWS = 4
_PAGES_IN_A_CONTEXT, _CONTEXT_TERMS = 20, 300
_REACH_WORDS = 80
_SAME_WINDOW_WORDS = 20
_NEXT_WORD_CHARACTERS = _LONGEST_WORD = 30
_PUNCTUATION = '.,;:!?()[]|"“”'
# A page with more contacts than this is a directory, and those outside its text may be anyone's.
_OWN_CONTACTS = 3


class WantedTerms:
    """For all the pages of a search, so that each word is judged once."""

    def __init__(self, terms: Set[str]) -> None:
        self.terms = terms
        self._first_words = {term.partition(" ")[0] for term in terms}
        # A stem keeps the first two letters of its word, unless it has only one, or is like the "die" of "dying".
        self._beginnings = {word[:2] for word in self._first_words}
        self._beginnings |= {word[0] + each for word in self._first_words if word[1:] in ("", "ie") for each in "eiy"}
        self._unwanted: set[str] = set()

    def openings_in(self, text: str) -> set[str]:
        """The words, as written, with which a wanted term may begin."""
        words = set(text.split()) - self._unwanted
        possible = (
            word
            for word in words
            if not ((bare := word.strip(_PUNCTUATION)).isalpha() and bare.isascii() and len(bare) <= _LONGEST_WORD)
            or bare[:2].lower() in self._beginnings
        )
        found = {word for word in possible if not self._first_words.isdisjoint(_terms_of(word))}
        self._unwanted |= words - found
        return found


class Windows:
    def __init__(self, page: Excerpt) -> None:
        self.page = page
        self._language = language_of(page.text[:1000])
        self._word = CHARACTERS_PER_WORD[self._language]
        self._reach = int(_REACH_WORDS * self._word)
        self._keys: dict[frozenset[str], dict[str, str]] = {}
        self._mentions: list[Span] = []
        for span in page.mentions or (Span(0, 0),):
            if len(self._mentions) == _WINDOWS:
                break
            # The name in a title is seldom where a page says who that is.
            if len(self._mentions) < 2 or span.start - self._mentions[-1].end > _SAME_WINDOW_WORDS * self._word:
                self._mentions.append(span)

    @cached_property
    def readings(self) -> list[facts.Reading]:
        page, spans = self.page, [(span.start, span.end) for span in self._mentions if span.end]
        return [
            facts.Reading(facts.Passage(page.text, *span, page.date, page=page.id, stated=page.facts.get(span)))
            for span in spans
        ]

    @cached_property
    def text(self) -> str:
        """The windows, with no text twice."""
        pieces, reached = [], 0
        for span in self._mentions:
            pieces.append(self.page.text[max(span.start - self._reach, reached) : span.end + self._reach])
            reached = span.end + self._reach
        return "\n".join(pieces)

    def keys(self, sorts: Set[str]) -> dict[str, str]:
        """Those near the name and those of the page as a whole, as written. Only some `sorts` cost time to find."""
        if (wanted := frozenset(sorts)) not in self._keys:
            self._keys[wanted] = self._find_keys(sorts)
        return self._keys[wanted]

    def _find_keys(self, sorts: Set[str]) -> dict[str, str]:
        near = possible_keys(self.text, self._language, urls=URL in sorts, codes=CODE in sorts)
        found = {key.value: self.text[key.start : key.end] for key in near}
        if len(self.page.keys) <= _OWN_CONTACTS:
            found = {key: key.removeprefix("tel:") for key in self.page.keys} | found
        if URL in sorts and (address := normalise_url(self.page.url)):
            found[URL + address] = self.page.url
        return found

    def find(self, wanted: WantedTerms) -> dict[str, Shared]:
        """Each wanted term at its closest to the name."""
        text, found = self.page.text, dict[str, Shared]()
        for span in self._mentions:
            for term, start, end in self._terms_round(span, wanted):
                distance = max(start - span.end, span.start - end, 0) / self._word
                if term in wanted.terms and (term not in found or distance < found[term].distance):
                    found[term] = Shared(term, start, end, distance, text)
        return found

    def _terms_round(self, span: Span, wanted: WantedTerms) -> Iterator[Occurrence]:
        text, low, high = self.page.text, max(0, span.start - self._reach), span.end + self._reach
        if self._language == "ja":
            yield from ((term, low + start, low + end) for term, start, end in terms_in(text[low:high]))
            return
        for word in wanted.openings_in(text[low:high]):
            at = text.find(word, low, high)
            while at >= 0:
                # With the next word, since a term may be a pair.
                after = at + len(word)
                stop = text.find(" ", after + 1, after + _NEXT_WORD_CHARACTERS)
                piece = text[at : stop if stop >= 0 else after + _NEXT_WORD_CHARACTERS]
                if not text[at - 1 : at].isalnum():
                    yield from ((term, at + start, at + end) for term, start, end in _occurrences(piece))
                at = text.find(word, after, high)


def context_of(pages: Sequence[Windows]) -> Context:
    """What these pages say round the name. The terms that most of them have come first."""
    contexts = [context_in(page.text) for page in pages[:_PAGES_IN_A_CONTEXT]]
    entries: dict[str, tuple[int, int]] = {}
    for number, context in enumerate(contexts):
        for term, bits, phrase in zip(*context, strict=True):
            entries.setdefault(term, (bits, number * _CONTEXT_TERMS + phrase))
    counts = Counter(term for context in contexts for term in context.terms)
    terms = sorted(entries, key=lambda term: (-counts[term], -entries[term][0]))[:_CONTEXT_TERMS]
    return Context(terms, [entries[term][0] for term in terms], [entries[term][1] for term in terms])


@lru_cache(maxsize=1 << 15)
def _terms_of(word: str) -> tuple[str, ...]:
    return tuple(term for term, _, _ in terms_in(word))


@lru_cache(maxsize=1 << 12)
def _occurrences(piece: str) -> tuple[Occurrence, ...]:
    return tuple(terms_in(piece))
