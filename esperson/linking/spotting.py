"""Finds the mentions of texts that come without any."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from esperson.features.mentions import mention_spans, possible_names
from esperson.linking.passages import Passage
from esperson.linking.records import Table
from esperson.linking.results import LinkedMention
from esperson.linking.signals.rarity import word_bits
from esperson.text.folding import terms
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
    return {each: Found(*mention_spans(each.text, each.analysis, known)) for each, known in names.items()}


def is_borne_out(doubtful: LinkedMention) -> bool:
    """A shop may be called 今日, but most texts that say "today" do not mean it."""
    if doubtful.record is None:
        # The name of a chain, or of several namesakes, is a mention though no one record is meant.
        bearers = sum(_begins(each.name, doubtful.text) for each in doubtful.candidates)
        return bearers > 1 and word_bits(doubtful.text) > _EVERYDAY_BITS
    best = doubtful.candidates[0]
    return bool(best.cue) or best.support >= _SOME_SUPPORT or word_bits(doubtful.text) > _EVERYDAY_BITS


def _begins(name: str, mention: str) -> bool:
    return f"{terms(name)} ".startswith(f"{terms(mention)} ")
