"""A page as the document that is stored for it."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict

from esperson.features.models import Models
from esperson.features.pages.content import PageContent
from esperson.features.pages.occurrences import Occurrence, Tokenised
from esperson.features.pages.packed import FeatureKind, Heading
from esperson.features.pages.packing import pack_parts, page_wide_features
from esperson.features.pages.reading import read_lines
from esperson.names.page_keys import name_keys_in
from esperson.text.contacts import keys_in
from esperson.text.folding import has_japanese, language_of, terms
from esperson.text.metadata import meta_labels
from esperson.text.urls import host_of, normalise_url
from esperson.values import Json, Language

_LISTS = {"persons": FeatureKind.PERSON, "organisations": FeatureKind.ORGANISATION, "locations": FeatureKind.LOCATION}
_MOST_LISTED = 200
_LISTED_KEYWORD_FLR = 2.0
_LONGEST_LINE = 1000
_LONGEST_TITLE = 300
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_SENTENCE_BREAK = "¶"


def page_document(page: PageContent, models: Models, assumed: Language | None = None) -> Json:
    lines = list(_distinct_lines(f"{page.title}\n{page.snippet}\n{page.text}"))
    text = "\n".join(lines)
    language = "ja" if assumed == "ja" and has_japanese(text) else language_of(text)
    analyser = models.analyser(language)
    tokenised = Tokenised(text, language)
    occurrences = tokenised.occurrences(read_lines(lines, analyser))

    address = normalise_url(page.url)
    keys = sorted(keys_in("\n".join((text, *page.emails)), language))
    title, snippet = " ".join(page.title.split())[:_LONGEST_TITLE], " ".join(page.snippet.split())[:_LONGEST_LINE]
    heading = Heading(page.url, title, snippet, date=page.date)
    lead, *rest = pack_parts(heading, tokenised, occurrences, page_wide_features(address, page.links, keys))
    keywords = [each for each in occurrences if each.flr >= _LISTED_KEYWORD_FLR * 10]
    return {
        **asdict(page),
        "language": language,
        "model": analyser.name,
        "address": address,
        "site": host_of(address) if address else None,
        "domains": _domains(host_of(address)) if address else [],
        "hosts": sorted({host_of(link) for link in page.links}),
        "keys": keys,
        "labels": list(meta_labels(page.meta)),
        **{
            name: _commonest(tokenised, [each for each in occurrences if each.kind == kind])
            for name, kind in _LISTS.items()
        },
        "keywords": _commonest(tokenised, keywords),
        "title_terms": terms(page.title),
        "terms": (indexed := " ".join(_indexed_tokens(tokenised))),
        "name_keys": sorted(name_keys_in(text, indexed)),
        "sketch": b64encode(lead.packed).decode(),
        "parts": [{"words": part.words, "sketch": b64encode(part.packed).decode()} for part in rest],
    }


def _distinct_lines(text: str) -> Iterator[str]:
    for line in dict.fromkeys(" ".join(line.split()) for line in _CONTROL.sub(" ", text).splitlines()):
        start = 0
        while start < len(line):
            end = start + _LONGEST_LINE
            if end < len(line):
                breaks = (line.rfind(mark, start + _LONGEST_LINE // 2, end) for mark in ("。", ". ", ", ", " "))
                end = next((found + 1 for found in breaks if found >= 0), end)
            yield line[start:end].strip()
            start = end


def _indexed_tokens(tokenised: Tokenised) -> Iterator[str]:
    """With a break between sentences, so that "... as they will. May is ..." does not name Will May."""
    text = tokenised.text
    for word, start, end in zip(tokenised.words, tokenised.starts, tokenised.ends, strict=True):
        yield word.folded
        if text.startswith("。", end) or (
            text.startswith((". ", ".\n"), end) and end - start > 2 and text[start].islower()
        ):
            yield _SENTENCE_BREAK


def _commonest(tokenised: Tokenised, own: list[Occurrence]) -> list[str]:
    first = {each.key: each for each in reversed(own)}
    return [tokenised.label(first[key]) for key, _ in Counter(each.key for each in own).most_common(_MOST_LISTED)]


def _domains(host: str) -> list[str]:
    labels = host.partition(":")[0].split(".")
    return [".".join(labels[first:]) for first in range(len(labels))]
