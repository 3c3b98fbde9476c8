"""Finds the mentions in a text: the model's entities, and the records' names that the model misses."""

from collections.abc import Container, Iterable, Iterator, Sequence, Set

import regex

from esperson.features.analyser import Analysis
from esperson.features.mention_ends import completed, trimmed, without_a_word_before
from esperson.names import lexicon
from esperson.names.personal import is_title
from esperson.names.runs import PARTICLE
from esperson.names.words import is_cyrillic, name_key, split_words, without_umlauts
from esperson.text.folding import fold_token, language_of, token_matches
from esperson.values import Span

_MOST_CHARACTERS, _MOST_WORDS = 48, 12
_WITHIN_NAME = regex.compile(r"[ \u3000]?[-'’.&＆・･!！,/－‐〜～☆★]?[ \u3000]?")
_SAME_WORD = regex.compile(r"[\p{Katakana}ー][\p{Katakana}ー]")
_FOREIGN = regex.compile(r"\p{Katakana}(?:[・&＆]?[\p{Katakana}ー]){3,40}|\p{Latin}(?:[ &'.]?\p{Latin}){3,40}")
_HIRAGANA = regex.compile(r"\p{Hiragana}+")
_CAPITALISED = r"\p{Lu}\p{L}*+(?:[-'’]\p{Lu}\p{L}*+)*+"
_CAPITALISED_RUN = regex.compile(rf"\b{_CAPITALISED}(?: {_CAPITALISED})*+")
_NAME_RUN = regex.compile(
    r"(?<![\p{L}.'’-])(?:(?<word>\p{Lu}\p{Ll}++) "
    rf"(?:{PARTICLE} ){{0,2}}"
    r"|(?<word>\p{Lu})\.[ -]?){1,4}(?<word>\p{Lu}\p{Ll}++)(?![\p{L}-])"
)
# "Crane, Otis", but not the middle of "Ida Crane, Otis Moss" or of "Ida, Crane, Otis and Paul".
_TURNED = regex.compile(
    r"(?<!\p{Lu}\p{L}*+,? )\b(\p{Lu}\p{L}++), (\p{Lu}\p{Ll}++)"
    r"(?!-| (?:and )?\p{Lu}\p{L}|, \p{Lu}\p{L}*+(?:,| and) \p{Lu})"
)


def entity_spans(text: str, analysis: Analysis) -> list[Span]:
    return [span for start, end, _ in analysis.entities for span in trimmed(text, Span(start, end))]


def mention_spans(text: str, analysis: Analysis, known: Set[Span]) -> tuple[list[Span], frozenset[Span]]:
    """The mentions in order, and those of them that the model took for no entity. `known` are records' names."""
    entities = [without_a_word_before(text, span, known) for span in entity_spans(text, analysis)]
    entities = _cut_to_known_names(text, entities, known)
    missed = (*foreign_words(text), *lone_surnames(text, known), *full_names(text, entities, known))
    found = longest_spans([*entities, *known, *missed], preferred=known)
    spans = longest_spans((completed(text, span) for span in found), preferred=known)
    covered = {at for span in entities for at in range(span.start, span.end)}
    return spans, frozenset(span for span in spans if covered.isdisjoint(range(span.start, span.end)))


def _cut_to_known_names(text: str, entities: list[Span], known: Set[Span]) -> list[Span]:
    """In Japanese the model often runs on into the hiragana beside a name."""
    by_place = {
        at: span for span in sorted(known, key=lambda span: span.end - span.start) for at in (span.start, span.end - 1)
    }
    cut = []
    for entity in entities:
        inner = by_place.get(entity.start) or by_place.get(entity.end - 1)
        rest = text[entity.start : inner.start] + text[inner.end : entity.end] if inner else ""
        is_spare = inner and inner.end - inner.start > len(rest) and _HIRAGANA.fullmatch(rest)
        cut.append(inner if inner and is_spare else entity)
    return cut


def foreign_words(text: str) -> list[Span]:
    """Runs of katakana, and of Latin script among Japanese. The record may have them in the other script."""
    return [Span(*found.span()) for found in _FOREIGN.finditer(text)] if language_of(text) == "ja" else []


def lone_surnames(text: str, names: Iterable[Span]) -> list[Span]:
    """Where the last word of one of these names stands with no other capitalised word. The model misses many."""
    surnames = {words[-1] for span in names if len(words := text[span.start : span.end].split()) > 1}
    return [Span(*run.span()) for run in _CAPITALISED_RUN.finditer(text) if run[0] in surnames]


def full_names(text: str, entities: Iterable[Span], known: Set[Span]) -> Iterator[Span]:
    """People's names of which only a part was found. The Marina of Marina Kowalczyk is no mention of a company."""
    several = [span for span in (*entities, *known) if " " in text[span.start : span.end]]
    by_place = {at: span for span in several for at in range(span.start, span.end)}
    for run in _NAME_RUN.finditer(text):
        found = {by_place[at] for at in range(*run.span()) if at in by_place}
        if not found.isdisjoint(known) or Span(*run.span()) in found:
            continue
        if (name := _name_in(run)) and all(_is_part_of(text, span, name) for span in found):
            yield name


def _is_part_of(text: str, span: Span, name: Span) -> bool:
    """As either half is of "Luis Miguel Ruiz Pardo". But Otis Crane is whole in "Will Otis Crane win?"."""
    if span.start == name.start:
        last = text[span.start : span.end].split()[-1].lower()
        return span.end < name.end and lexicon.is_given_name(last) and not lexicon.is_western_family_name(last)
    is_whole = lexicon.is_given_name(text[span.start : span.end].split()[0].lower())
    follows_a_particle = text[name.start : span.start].rstrip().rpartition(" ")[2].islower()
    return name.start < span.start and name.end == span.end and (follows_a_particle or not is_whole)


def _name_in(run: regex.Match[str]) -> Span | None:
    """From the first given name or initial, to the last word that may be a family name."""
    words = ["".join(split_words(word)) for word in run.captures("word")]
    begins = (len(word) == 1 or (lexicon.is_given_name(word) and not is_title(word)) for word in words[:-1])
    first = next((at for at, may_begin in enumerate(begins) if may_begin), len(words))
    for last in range(len(words) - 1, first, -1):
        word = words[last]
        if len(word) > 1 and (lexicon.is_western_family_name(word) or not lexicon.is_plain_word(word)):
            return Span(run.starts("word")[first], run.ends("word")[last])
    return None


def possible_names(text: str, analysis: Analysis) -> Iterator[tuple[str, Span]]:
    """Every stretch that could be a name, with the key that such a record would have."""
    for turned in _TURNED.finditer(text):
        yield name_key(split_words(f"{turned[2]} {turned[1]}")), Span(*turned.span())
    found = list(token_matches(text))
    inside_words = {at for start, end in analysis.nouns for at in range(start + 1, end)}
    # With no capitals at all, a name can begin anywhere.
    needs_capital = not text.islower()
    for first, opening in enumerate(found):
        start = opening.start()
        if (
            start in inside_words
            or _splits_word(text, start)
            or (needs_capital and opening[0].islower() and _after_space(text, start))
        ):
            continue
        for key, end in _extensions(text, found, first):
            if len(key) > 1 and end not in inside_words and not _splits_word(text, end):
                yield key, Span(start, end)


def _after_space(text: str, at: int) -> bool:
    return at > 0 and text[at - 1].isascii()


def _extensions(text: str, found: Sequence[regex.Match[str]], first: int) -> Iterator[tuple[str, int]]:
    key, start, end = "", found[first].start(), found[first].start()
    for at in range(first, min(len(found), first + (_MOST_WORDS if text[start].isascii() else _MOST_CHARACTERS))):
        token = found[at]
        gap = text[end : token.start()]
        if token.end() - start > _MOST_CHARACTERS or (gap and not _WITHIN_NAME.fullmatch(gap)):
            return
        word = "".join(split_words(token[0])) if is_cyrillic(token[0]) else fold_token(token[0])
        key += ("and" if "&" in gap or "＆" in gap else "") + without_umlauts(word)
        end = token.end()
        yield key, end


def _splits_word(text: str, at: int) -> bool:
    return at > 0 and _SAME_WORD.match(text, at - 1) is not None


def longest_spans(spans: Iterable[Span], preferred: Container[Span]) -> list[Span]:
    """Spans that do not overlap, in order. The longer one wins, and then the preferred one."""
    taken: set[int] = set()
    kept = []
    for span in sorted(set(spans), key=lambda span: (span.start - span.end, span not in preferred, span.start)):
        if taken.isdisjoint(places := range(span.start, span.end)):
            taken.update(places)
            kept.append(span)
    return sorted(kept, key=lambda span: span.start)
