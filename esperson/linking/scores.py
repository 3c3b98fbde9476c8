"""All that is known for and against one candidate, and how it is shown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rapidfuzz.distance import Levenshtein

from esperson import facts
from esperson.linking.passages import Option, Shared
from esperson.linking.results import Candidate, FieldCheck, Status
from esperson.linking.weights import Signals
from esperson.names import Name, Relation
from esperson.names.words import name_key

_TERMS_SHOWN = 8
_FAINT = 0.2
_ALIAS_HITS = frozenset({Relation.SAME, Relation.NICKNAME})


@dataclass(slots=True, eq=False)
class Score:
    """A candidate of a mention or of a group. `written` is the name as the text has it.

    `shared` are the terms that counted, the weightiest first. One that is `unchecked` fits by name, and nothing was
    found to tell whether it is meant. One that is `passed_over` is not worth offering, as others are likelier.
    A group `is_mixed` if most of its pages are about someone else.
    """

    option: Option
    written: Name
    signals: Signals = field(default_factory=dict)
    fields: Sequence[facts.FieldComparison] = ()
    shared: Sequence[Shared] = ()
    support: float = 0.0
    cosine: float = 0.0
    cue: str | None = None
    unchecked: bool = False
    passed_over: bool = False
    is_mixed: bool = False
    confidence: float = 0.0

    @property
    def is_impossible(self) -> bool:
        return any(each.rules_out for each in self.fields)

    @property
    def has_another_gender(self) -> bool:
        return any(each.kind == "gender" and each.verdict == "conflicts" for each in self.fields)

    @property
    def has_conflict(self) -> bool:
        return self.option.match.conflicts or any(each.verdict == "conflicts" for each in self.fields)


def strsim(written: Name, option: Option) -> float:
    if option.match.relation in _ALIAS_HITS:
        return 1.0
    if option.match.relation is Relation.SOUND:
        return option.match.similarity
    name = name_key(option.record.words)
    return max(0.0, 1 - Levenshtein.distance(name_key(written.words), name) / max(len(name), 1))


def candidate(score: Score, status: Status) -> Candidate:
    record, match = score.option.record, score.option.match
    name = FieldCheck(
        "name", record.name, score.written.text, "conflicts" if match.conflicts else "agrees", match.reason
    )
    # That both are people goes without saying.
    fields = (each for each in score.fields if each.kind != "entity" or each.verdict == "conflicts")
    return Candidate(
        record.id,
        record.name,
        round(score.confidence, 4),
        round(strsim(score.written, score.option), 4),
        round(score.support, 2),
        round(score.cosine, 4),
        _as_written(score.shared) if score.shared else (),
        score.cue,
        status,
        (name, *map(_check, fields)),
    )


def _check(field: facts.FieldComparison) -> FieldCheck:
    """A faint hint, such as the country's name somewhere on the page, is weighed but would mislead as "agrees"."""
    if field.verdict == "agrees" and not field.stated and field.strength < _FAINT:
        return FieldCheck(field.field, field.record, None, "unknown")
    return FieldCheck(field.field, field.record, field.text, field.verdict, field.quote)


def _as_written(shared: Iterable[Shared]) -> tuple[str, ...]:
    """Terms that overlap in a text are shown as one, so pairs of kanji read as words again."""
    stretches: list[tuple[int, int, int, str]] = []
    for text, start, end, rank in sorted((each.text, each.start, each.end, rank) for rank, each in enumerate(shared)):
        if stretches and text is stretches[-1][3] and start < stretches[-1][2]:
            best, start, reached, _ = stretches.pop()
            rank, end = min(rank, best), max(end, reached)
        stretches.append((rank, start, end, text))
    return tuple(dict.fromkeys(text[start:end] for _, start, end, text in sorted(stretches)[:_TERMS_SHOWN]))
