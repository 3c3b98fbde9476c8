"""Links a batch of texts, in a few round trips for each few hundred mentions."""

from collections.abc import Sequence

from esperson.features.record_names import name_words
from esperson.linking import paper, probability
from esperson.linking.candidates import find_candidates
from esperson.linking.coreference import share_answers
from esperson.linking.page_context import add_page_context
from esperson.linking.passages import Mention, Passage
from esperson.linking.profiles import Counts, Table
from esperson.linking.results import LinkedMention
from esperson.linking.scores import Score, candidate, key_holder
from esperson.linking.settings import LinkingSettings
from esperson.linking.spotting import Found, find_mentions
from esperson.values import Span

_MENTIONS_PER_ROUND = 500
_LONGEST_NAME = 200


def link(
    passages: Sequence[Passage], given: Sequence[Sequence[Span] | None], table: Table, settings: LinkingSettings
) -> list[tuple[LinkedMention, ...]]:
    """The mentions of each passage. Where none are given, they are found."""
    found = find_mentions([passage for passage, spans in zip(passages, given, strict=True) if spans is None], table)
    wanted = [
        found[passage] if spans is None else Found(spans, frozenset())
        for passage, spans in zip(passages, given, strict=True)
    ]
    by_passage = [mentions_at(passage, each.spans) for passage, each in zip(passages, wanted, strict=True)]
    everyone = [mention for mentions in by_passage for mention in mentions]
    scores: dict[Mention, list[Score]] = {}
    for start in range(0, len(everyone), _MENTIONS_PER_ROUND):
        some = everyone[start : start + _MENTIONS_PER_ROUND]
        counts = gather(some, table, settings)
        scores.update((mention, _scores(mention, counts, settings)) for mention in some)
    linked = []
    for mentions, each in zip(by_passage, wanted, strict=True):
        if settings.coreference and len(mentions) > 1:
            share_answers(mentions, scores)
        answers = (_answer(mention, scores[mention], settings) for mention in mentions)
        linked.append(tuple(one for one in answers if one.record or Span(one.start, one.end) not in each.doubtful))
    return linked


def mentions_at(passage: Passage, spans: Sequence[Span]) -> list[Mention]:
    written = (passage.text[span.start : span.end] for span in spans)
    return [
        Mention(passage, span.start, span.end, text, name_words(text[:_LONGEST_NAME]))
        for span, text in zip(spans, written, strict=True)
    ]


def gather(mentions: Sequence[Mention], table: Table, settings: LinkingSettings) -> Counts:
    """Make every search that scoring these mentions needs."""
    profiles = find_candidates(mentions, table, settings.candidates)
    if not profiles:
        return Counts(0, {}, {})
    if settings.page_context:
        add_page_context(profiles, table)
    terms: set[str] = set()
    keys: set[str] = set()
    for mention in mentions:
        mention.find_shared_terms()
        for option in mention.options:
            terms.update(shared.term for shared in option.shared)
            keys.update(key for key in option.profile.keys if key in mention.passage.keys)
    if settings.scoring == "support":
        terms.update(
            *(profile.terms for profile in profiles), *{each.passage: each.passage.terms for each in mentions}.values()
        )
    else:
        terms.update(profile.name_term for profile in profiles)
    records, held = table.counts({"context": sorted(terms), "keys": sorted(keys)})
    return Counts(records, held["context"], held["keys"])


def _scores(mention: Mention, counts: Counts, settings: LinkingSettings) -> list[Score]:
    if not mention.options:
        return []
    holder = key_holder(mention, counts) if settings.key_cue else None
    if settings.scoring == "probability":
        return probability.score(mention, counts, holder)
    return paper.score(mention, counts, holder, settings)


def _answer(mention: Mention, scores: Sequence[Score], settings: LinkingSettings) -> LinkedMention:
    candidates = tuple(candidate(mention, score) for score in scores)
    confidence = candidates[0].confidence if candidates else 0.0
    record = candidates[0].id if candidates and confidence >= settings.threshold else None
    return LinkedMention(mention.start, mention.end, mention.text, record, confidence, candidates)
