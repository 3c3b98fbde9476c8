"""Links a batch of texts, in a few round trips."""

from collections.abc import Mapping, Sequence

from esperson.linking import paper
from esperson.linking.candidates import find_candidates
from esperson.linking.coreference import share_answers
from esperson.linking.decision import decide, rank
from esperson.linking.keys import key_owners
from esperson.linking.mention_evidence import assess_mention
from esperson.linking.page_context import PageContext
from esperson.linking.passages import Mention, Passage
from esperson.linking.records import Counts, Table
from esperson.linking.results import LinkedMention
from esperson.linking.scores import Score
from esperson.linking.settings import LinkingSettings
from esperson.linking.spotting import Found, find_mentions, is_borne_out
from esperson.linking.weights import fitted
from esperson.names import parse_name
from esperson.values import Span

_NEIGHBOURS = 6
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
        settings = self._settings
        counts = self.gather([mention for mentions in by_passage for mention in mentions])
        return [
            tuple(
                answer
                for answer in answers(
                    assess(mentions, counts, settings), settings, fitted("mentions", settings.weights)
                )
                if Span(answer.start, answer.end) not in each.doubtful or is_borne_out(answer)
            )
            for mentions, each in zip(by_passage, wanted, strict=True)
        ]

    def gather(self, mentions: Sequence[Mention]) -> Counts:
        """Make every search that scoring these mentions needs."""
        table, settings = self._table, self._settings
        records = find_candidates(mentions, table, settings.candidates)
        if not records:
            return Counts(0, {}, {})
        if settings.page_context:
            self._page_context.add_to(records)
        terms: set[str] = set()
        keys: set[str] = set()
        for mention in mentions:
            mention.find_shared_terms()
            for option in mention.options:
                terms.update(shared.term for shared in option.shared)
                keys.update(key for key in option.record.keys if key in mention.passage.keys)
        if settings.scoring == "support":
            terms.update(
                *(record.terms for record in records),
                *{each.passage: each.passage.terms for each in mentions}.values(),
            )
        else:
            terms.update(record.name_term for record in records if record.is_described)
        total, held = table.counts({"context": sorted(terms), "keys": sorted(keys)})
        return Counts(total, held["context"], held["keys"])


def mentions_at(passage: Passage, spans: Sequence[Span]) -> list[Mention]:
    mentions = []
    for span in spans:
        text = passage.text[span.start : span.end]
        mentions.append(Mention(passage, span.start, span.end, text, parse_name(text[:_LONGEST_NAME])))
    in_order = sorted(mentions, key=lambda mention: mention.start)
    for at, mention in enumerate(in_order):
        mention.others = in_order[max(0, at - _NEIGHBOURS) : at] + in_order[at + 1 : at + 1 + _NEIGHBOURS]
    return mentions


def assess(mentions: Sequence[Mention], counts: Counts, settings: LinkingSettings) -> dict[Mention, list[Score]]:
    """For the mentions of one text: all that does not depend on the weights."""
    owners = key_owners(mentions, counts) if settings.key_cue else {}
    if settings.scoring == "support":
        return {
            each: paper.score(each, counts, owners.get(each), settings) if each.options else [] for each in mentions
        }
    return {each: assess_mention(each, counts, owners.get(each)) for each in mentions}


def answers(
    assessed: Mapping[Mention, list[Score]], settings: LinkingSettings, weights: Mapping[str, float]
) -> list[LinkedMention]:
    by_weights = settings.scoring == "probability"
    scores = {mention: rank(own, weights) if by_weights and own else own for mention, own in assessed.items()}
    if settings.coreference and len(scores) > 1:
        share_answers(list(scores), scores)
    return [_answer(mention, own, settings) for mention, own in scores.items()]


def _answer(mention: Mention, ranked: Sequence[Score], settings: LinkingSettings) -> LinkedMention:
    candidates, reason = decide(ranked, settings.threshold, settings)
    record, confidence = None if reason else candidates[0].id, candidates[0].confidence if candidates else 0.0
    return LinkedMention(mention.start, mention.end, mention.text, record, confidence, candidates, reason)
