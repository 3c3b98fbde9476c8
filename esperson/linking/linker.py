"""Links a batch of texts, in a few round trips."""

from collections.abc import Mapping, Sequence

from esperson.linking import paper, probability
from esperson.linking.candidates import find_candidates
from esperson.linking.coreference import share_answers
from esperson.linking.page_context import PageContext
from esperson.linking.passages import Mention, Passage
from esperson.linking.records import Counts, Table
from esperson.linking.results import LinkedMention
from esperson.linking.scores import Score, candidate, key_holders
from esperson.linking.settings import LinkingSettings
from esperson.linking.spotting import Found, find_mentions, is_borne_out
from esperson.linking.weights import fitted
from esperson.names import parse_name
from esperson.values import Span

_COMPANY = 6
_LONGEST_NAME = 200


class Linker:
    """For one run of texts. Threads may share it."""

    def __init__(self, table: Table, settings: LinkingSettings) -> None:
        self._table, self._settings, self._page_context = table, settings, PageContext(table)

    def link(
        self, passages: Sequence[Passage], given: Sequence[Sequence[Span] | None]
    ) -> list[tuple[LinkedMention, ...]]:
        """The mentions of each passage. Where none are given, they are found."""
        bare = [passage for passage, spans in zip(passages, given, strict=True) if spans is None]
        found = find_mentions(bare, self._table)
        wanted = [
            found[passage] if spans is None else Found(spans, frozenset())
            for passage, spans in zip(passages, given, strict=True)
        ]
        by_passage = [mentions_at(passage, each.spans) for passage, each in zip(passages, wanted, strict=True)]
        counts = self.gather([mention for mentions in by_passage for mention in mentions])
        return [
            tuple(
                answer
                for answer in answers(mentions, counts, self._settings, fitted("mentions"))
                if Span(answer.start, answer.end) not in each.doubtful or is_borne_out(answer)
            )
            for mentions, each in zip(by_passage, wanted, strict=True)
        ]

    def gather(self, mentions: Sequence[Mention]) -> Counts:
        """Make every search that scoring these mentions needs."""
        table, settings = self._table, self._settings
        profiles = find_candidates(mentions, table, settings.candidates)
        if not profiles:
            return Counts(0, {}, {})
        if settings.page_context:
            self._page_context.add_to(profiles)
        terms: set[str] = set()
        keys: set[str] = set()
        for mention in mentions:
            mention.options = [option for option in mention.options if not option.match.conflicts]
            mention.find_shared_terms()
            for option in mention.options:
                terms.update(shared.term for shared in option.shared)
                keys.update(key for key in option.profile.keys if key in mention.passage.keys)
        if settings.scoring == "support":
            terms.update(
                *(profile.terms for profile in profiles),
                *{each.passage: each.passage.terms for each in mentions}.values(),
            )
        else:
            terms.update(profile.name_term for profile in profiles)
        records, held = table.counts({"context": sorted(terms), "keys": sorted(keys)})
        return Counts(records, held["context"], held["keys"])


def mentions_at(passage: Passage, spans: Sequence[Span]) -> list[Mention]:
    mentions = []
    for span in spans:
        text = passage.text[span.start : span.end]
        mentions.append(Mention(passage, span.start, span.end, text, parse_name(text[:_LONGEST_NAME])))
    in_order = sorted(mentions, key=lambda mention: mention.start)
    for at, mention in enumerate(in_order):
        mention.others = in_order[max(0, at - _COMPANY) : at] + in_order[at + 1 : at + 1 + _COMPANY]
    return mentions


def answers(
    mentions: Sequence[Mention], counts: Counts, settings: LinkingSettings, weights: Mapping[str, float]
) -> list[LinkedMention]:
    """For the mentions of one text."""
    holders = key_holders(mentions, counts) if settings.key_cue else {}
    scores: dict[Mention, list[Score]] = {}
    for mention in mentions:
        holder = holders.get(mention)
        if not mention.options:
            scores[mention] = []
        elif settings.scoring == "probability":
            scores[mention] = probability.score(mention, counts, holder, weights)
        else:
            scores[mention] = paper.score(mention, counts, holder, settings)
    if settings.coreference and len(mentions) > 1:
        share_answers(mentions, scores)
    return [_answer(mention, scores[mention], settings) for mention in mentions]


def _answer(mention: Mention, scores: Sequence[Score], settings: LinkingSettings) -> LinkedMention:
    candidates = tuple(candidate(mention, score) for score in scores)
    confidence = candidates[0].confidence if candidates else 0.0
    tied = len(candidates) > 1 and confidence < settings.lead * candidates[1].confidence
    record = candidates[0].id if candidates and confidence >= settings.threshold and not tied else None
    return LinkedMention(mention.start, mention.end, mention.text, record, confidence, candidates)
