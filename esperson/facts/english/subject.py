"""A page that is about one person, such as a biography or a home page, speaks of them without the whole name."""

import re
from itertools import islice

from esperson.facts.english.after import After
from esperson.facts.fields import labelled_fields
from esperson.facts.statements import quoted
from esperson.facts.values import Fact

_REACH, _SENTENCE = 4000, 200
# The search goes from a verb back to its subject. A pattern that starts with fixed words is many times as quick.
_VERBS = tuple(
    map(
        re.compile,
        (
            r" is (?:also |now |currently )?(?:an?|the|[A-Z]\w+) ",
            r" was (?:also |later )?(?:an?|the|born|elected|employed) ",
            r" (?:am|became|worked as|works as|served as|serves as|has been|have been) an? ",
            r" am (?=[A-Z])",
            r" joined ",
            r"'m an? ",
            r", an? ",
        ),
    )
)
_LABEL = re.compile(r"\n(?:Occupation|Profession|Position|Job [Tt]itle|Employer|Date of [Bb]irth|Born) ?[:|]")
_MOST_STATEMENTS = 4
_OTHER_PERSON = re.compile(r"\b(?:son|daughter|wife|husband|father|mother|brother|sister|married)\b")


def about_the_subject(text: str, start: int, end: int, date: str | None, page: str) -> list[Fact]:
    """From "She is a", "I am a" and "Lee was born". Little is sure, as Lee may be a relative."""
    names = {word.lower() for word in re.findall(r"\w{2,}", text[start:end])}
    facts: list[Fact] = []
    read = 0
    for verb in sorted(
        (found for each in _VERBS for found in each.finditer(text, end, end + _REACH)), key=re.Match.start
    ):
        at = verb.start()
        before = text[max(at - 30, 0) : at].split()
        word = before[-1].lower() if before else ""
        if word in ("he", "she", "i"):
            if verb[0][0] == "," or _OTHER_PERSON.search(text, max(at - 120, 0), at):
                continue
        elif word not in names or _has_another_name(before, names):
            continue
        after = After(text, min(at + _SENTENCE, len(text)), date)
        reached = after.roles(at + 3) if verb[0][0] == "'" else after.read(at)
        facts += quoted(
            [each._replace(sure=each.sure and word in names and each.kind == "occupation") for each in after.found],
            text,
            at - len(word),
            reached,
            page,
        )
        if (read := read + bool(after.found)) == _MOST_STATEMENTS:
            break
    for label in _LABEL.finditer(text, end, end + _REACH):
        for statements, first, last in islice(labelled_fields(text, label.start(), label.end() + _SENTENCE, date), 1):
            facts += quoted([each._replace(sure=False) for each in statements], text, first, last, page)
    return facts


def _has_another_name(before: list[str], names: set[str]) -> bool:
    """On Ann Lee's page, "Mary Lee" is a relative."""
    previous = before[-2] if len(before) > 1 else ""
    return (
        previous.istitle()
        and previous.isalpha()
        and previous.lower() not in names
        and previous not in ("Mr", "Ms", "Dr")
    )
