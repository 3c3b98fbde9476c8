"""A page as the document that is stored for it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict

import numpy as np
from pybase64 import b64encode_as_string

from esperson.facts.stored import page_fields
from esperson.features.models import Models
from esperson.features.pages.content import PageContent
from esperson.features.pages.occurrences import Tokenised
from esperson.features.pages.packed import FeatureKind, Part, field_of, pack, part_term
from esperson.features.pages.parts import PageReader
from esperson.names.page_keys import name_keys_in
from esperson.text.flr import flr_scores
from esperson.text.folding import terms
from esperson.text.metadata import meta_labels
from esperson.text.urls import host_of
from esperson.values import Json, Language

_LISTS = {"persons": FeatureKind.PERSON, "organisations": FeatureKind.ORGANISATION, "locations": FeatureKind.LOCATION}
_MOST_LISTED = 200
_LISTED_KEYWORD_FLR = 2.0
_SENTENCE_BREAK = "¶"


def page_document(page: PageContent, models: Models, assumed: Language | None = None) -> Json:
    reader = PageReader(page, models, assumed)
    parts, indexed, part_terms = read_whole_page(reader)
    later: dict[str, list[str]] = {}
    for part in parts[1:]:
        later.setdefault(str(field_of(part.number)), []).append(b64encode_as_string(pack(part)))
    first, address = parts[0].features, reader.address
    people = first.kind == FeatureKind.PERSON
    spans = zip(first.start[people].tolist(), (first.start + first.length)[people].tolist(), strict=True)
    return {
        **asdict(page),
        "language": reader.language,
        "model": reader.analyser.name,
        "address": address,
        "site": host_of(address) if address else None,
        "domains": _domains(host_of(address)) if address else [],
        "hosts": sorted({host_of(link) for link in page.links}),
        "keys": reader.keys,
        "labels": list(meta_labels(page.meta)),
        **{name: _commonest(parts, [each.features.kind == kind for each in parts]) for name, kind in _LISTS.items()},
        "keywords": _commonest(parts, [each.features.flr >= _LISTED_KEYWORD_FLR * 10 for each in parts]),
        **page_fields(parts[0].text, list(spans), page.date),
        "title_terms": terms(page.title),
        "terms": indexed,
        "name_keys": sorted(name_keys_in(reader.text, indexed)),
        "first_part": b64encode_as_string(pack(parts[0])),
        "later_parts": later,
        "part_terms": sorted(part_terms),
    }


def read_whole_page(reader: PageReader) -> tuple[list[Part], str, set[str]]:
    """Its parts, its tokens as they are indexed, and the terms by which a search finds the parts that hold a name."""
    parts, indexed, keywords = [], [], []
    part_terms: set[str] = set()
    for number in range(len(reader.texts)):
        part, tokenised = reader.read(number)
        parts.append(part)
        indexed.append(" ".join(_indexed_tokens(tokenised)))
        keywords.append(tokenised.keywords)
        if number:
            part_terms.update(part_term(word, field_of(number)) for word in _possible_names(tokenised))
    scores = flr_scores(words for own in keywords for _, words in own)
    for part, own in zip(parts, keywords, strict=True):
        flr = {place: min(int(scores[words] * 10), 255) for place, words in own}
        places = zip(part.features.start.tolist(), part.features.length.tolist(), strict=True)
        part.features.flr[:] = [flr.get(place, 0) for place in places]
    return parts, " ".join(indexed), part_terms


def _possible_names(tokenised: Tokenised) -> set[str]:
    text, uncapitalised = tokenised.text, tokenised.text.islower()
    words = zip(tokenised.words, tokenised.starts, strict=True)
    return {word.folded for word, at in words if (uncapitalised or not text[at].islower()) and not text[at].isdigit()}


def _indexed_tokens(tokenised: Tokenised) -> Iterator[str]:
    """With a break between sentences, so that "... as they will. May is ..." does not name Will May."""
    text = tokenised.text
    for word, start, end in zip(tokenised.words, tokenised.starts, tokenised.ends, strict=True):
        yield word.folded
        if text.startswith("。", end) or (
            text.startswith((". ", ".\n"), end) and end - start > 2 and text[start].islower()
        ):
            yield _SENTENCE_BREAK


def _commonest(parts: Sequence[Part], wanted: Sequence[np.ndarray]) -> list[str]:
    counts: Counter[int] = Counter()
    labels: dict[int, str] = {}
    for part, own in zip(parts, wanted, strict=True):
        keys, starts, lengths = (column[own].tolist() for column in part.features[:3])
        counts.update(keys)
        for key, start, length in zip(keys, starts, lengths, strict=True):
            labels.setdefault(key, part.text[start : start + length])
    return [labels[key] for key, _ in counts.most_common(_MOST_LISTED)]


def _domains(host: str) -> list[str]:
    labels = host.partition(":")[0].split(".")
    return [".".join(labels[first:]) for first in range(len(labels))]
