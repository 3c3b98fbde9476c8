"""The facts that a text states of one mention, or a page of one name. No model is needed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from esperson.facts.english.reader import read_english
from esperson.facts.english.subject import about_the_subject
from esperson.facts.guesses import guess_occupation
from esperson.facts.values import Fact
from esperson.text.folding import has_japanese

_REACH = 400
_FIRST_MENTIONS, _MOST_MENTIONS = 3, 10
_LONGEST_TITLE, _TOP = 200, 600


def facts_at(text: str, start: int, end: int, date: str | None = None, page: str = "") -> list[Fact]:
    """Of the name at `text[start:end]`. An age counts from the page's `date`."""
    limit = min(end + _REACH, len(text))
    if has_japanese(text[max(start - 3, 0) : end + 3]):
        # Its patterns take 20 ms to compile, which a search in English need not wait for.
        from esperson.facts.japanese import read_japanese

        return read_japanese(text, start, end, limit, date, page)
    return read_english(text, start, end, limit, date, page)


def on_page(facts: Iterable[Fact], page: str) -> list[Fact]:
    return [Fact(kind, text, value, quote, page, column, sure) for kind, text, value, quote, _, column, sure in facts]


@dataclass(frozen=True, slots=True)
class NamedPage:
    """A page, with the places where it names one person. Its first line is its title.

    `read` has the facts of each mention that has been read so far.
    """

    text: str
    spans: Sequence[tuple[int, int]]
    date: str | None = None
    id: str = ""
    read: dict[tuple[int, int], list[Fact]] = field(default_factory=dict)

    def facts_at(self, span: tuple[int, int]) -> list[Fact]:
        if span not in self.read:
            self.read[span] = facts_at(self.text, *span, self.date, self.id)
        return self.read[span]


def stated_facts(page: NamedPage) -> list[Fact]:
    """What stands with the first few mentions. This is quick enough for every hit of a search."""
    return [fact for span in page.spans[:_FIRST_MENTIONS] for fact in page.facts_at(span)]


def further_facts(page: NamedPage) -> list[Fact]:
    """What it takes a closer reading to find. It reads on only until it knows what the person does."""
    text, spans, date, id_ = page.text, page.spans, page.date, page.id
    facts: list[Fact] = []
    for span in spans[_FIRST_MENTIONS:_MOST_MENTIONS]:
        facts += page.facts_at(span)
        if has_occupation(facts):
            return facts
    if not spans:
        return facts
    start, end = spans[0]
    if is_subject := _is_subject(text, spans):
        facts += about_the_subject(text, start, end, date, id_)
    return facts if has_occupation(facts) else facts + guess_occupation(text, start, end, id_, is_subject=is_subject)


def has_occupation(facts: Iterable[Fact]) -> bool:
    return any(fact.kind == "occupation" for fact in facts)


def is_in_title(text: str, start: int) -> bool:
    return start < text.find("\n", 0, _LONGEST_TITLE)


def _is_subject(text: str, spans: Sequence[tuple[int, int]]) -> bool:
    """Whether the title names the person, or a heading near the top does and the text then goes on about them."""
    if is_in_title(text, spans[0][0]) or spans[0][0] == 0:
        return True
    return len(spans) > 2 and any(
        text[start - 1] == "\n" == text[end : end + 1] for start, end in spans[:3] if start < _TOP
    )
