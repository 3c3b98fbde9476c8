"""Finds the mentions of texts that come without any."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from esperson.features.mentions import entity_spans, foreign_words, lone_surnames, longest_spans, possible_names
from esperson.linking.passages import Passage
from esperson.linking.records import Table
from esperson.linking.results import LinkedMention
from esperson.linking.signals.names import word_bits
from esperson.values import Span

_NAME_FIELDS = ("name_keys", "nickname_keys")
_STRETCHES_AT_ONCE = 50_000
_EVERYDAY_BITS = 17
_SOME_SUPPORT = 8


class Found(NamedTuple):
    """A `doubtful` span looks like a name, but is no entity to the model."""

    spans: Sequence[Span]
    doubtful: frozenset[Span]


def find_mentions(passages: Sequence[Passage], table: Table) -> dict[Passage, Found]:
    possible = (
        (passage, key, span) for passage in passages for key, span in possible_names(passage.text, passage.analysis)
    )
    names: dict[Passage, set[Span]] = {passage: set() for passage in passages}
    while some := list(islice(possible, _STRETCHES_AT_ONCE)):
        keys = sorted({key for _, key, _ in some})
        known = set().union(*table.counts(dict.fromkeys(_NAME_FIELDS, keys))[1].values())
        for passage, key, span in some:
            if key in known:
                names[passage].add(span)
    found = {}
    for passage, named in names.items():
        entities = entity_spans(passage.text, passage.analysis)
        guessed = *foreign_words(passage.text), *lone_surnames(passage.text, named)
        spans = longest_spans([*entities, *named, *guessed], preferred=named)
        covered = {at for span in entities for at in range(span.start, span.end)}
        doubtful = (span for span in spans if covered.isdisjoint(range(span.start, span.end)))
        found[passage] = Found(spans, frozenset(doubtful))
    return found


def is_borne_out(doubtful: LinkedMention) -> bool:
    """A shop may be called 今日, but most texts that say "today" do not mean it."""
    if doubtful.record is None:
        return False
    best = doubtful.candidates[0]
    return bool(best.cue) or best.support >= _SOME_SUPPORT or word_bits(doubtful.text) > _EVERYDAY_BITS
