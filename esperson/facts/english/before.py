"""What stands before a name: "Mrs", "Boston lawyer", "Treasurer:", "The head of Acme," or "Born in 1944,"."""

import re

from esperson.facts.english.phrases import Phrases
from esperson.facts.english.roles import WORD, closing_role
from esperson.facts.occupations import lexicon, noun_at
from esperson.facts.organisations import is_organisation
from esperson.facts.statements import Statement, age, statement
from esperson.facts.values import PERSON
from esperson.facts.vocabulary import word_class

_REACH = 120
_BREAK = re.compile(r"""[\n,;:|()"“”!?]|(?<=[a-z]{4})\. | [-–—] |\.\.\.""")
_RUN = re.compile(rf"{WORD}(?:[ /-]{WORD})*+")
_AGED = re.compile(r"\b(\d{1,3})-year-old\b(?: [\w-]+){0,3} $")
_OPENING = re.compile(
    r"(?:^|(?<=[.!?\n\"“]) ?|\b(?:said|says|by|to|and) )(?=(?:[Tt]he|[Aa]n?|[Hh]is|[Hh]er|[Tt]heir|Born) )"
)
_OWNER = re.compile(r"((?:[A-Z][\w&]* ){0,3}[A-Z][\w&]*)['’]s $")
# These say what someone did for the page, which is seldom a living.
_CREDITS = frozenset({"author", "speaker", "reviewer", "owner", "host", "editor", "publisher", "reporter", "webmaster"})


def read_before(text: str, start: int, end: int, date: str | None) -> tuple[list[Statement], int]:
    """The statements, and where they start."""
    begin = max(start - _REACH, text.rfind("\n", max(start - _REACH, 0), start) + 1)
    before = text[begin:start]
    if len(before) < 3 or before[-1] != " ":
        return [], start
    if before[-2] == ",":
        return _apposition(text, begin, start, end, date)
    if before[-2] in ":|-–—":
        return _label(before[:-2].rstrip(), begin, start)
    found: list[Statement] = []
    rest, _, last = before[:-1].rpartition(" ")
    word = last.lower().rstrip(".")
    if word in word_class("title") and last[0].isupper():
        found.append(Statement("entity", last, PERSON))
        # "Mr and Mrs John Smith" are two.
        if not rest.endswith(("Mr and", "Mr. and", "Mr &", "Mr. &")):
            found += (Statement("gender", last, each) for each in ("male", "female") if word in word_class(each))
        before, start = f"{rest} ", start - len(last) - 1
        word = rest.rpartition(" ")[2].lower().rstrip(".")
    if "-year-old" in before and (aged := _AGED.search(before)):
        found.append(age(aged[1], date))
    if word.endswith(("'s", "’s")):
        if (owner := _OWNER.search(before)) and (is_organisation(owner[1]) or owner[1].isupper()):
            return [*found, statement("employer", owner[1])], begin + owner.start()
    elif word and _may_end_a_role(word.rpartition("-")[2]):
        clause = _BREAK.split(before)[-1].strip()
        runs = _RUN.findall(clause)
        if runs and clause.endswith(runs[-1]) and (role := closing_role(runs[-1])):
            return [*found, *role.statements], start - 1 - len(runs[-1]) + role.start
    if word in word_class("rank") and last[0].isupper() and not rest.rpartition(" ")[2].istitle():
        rank = Statement("occupation", last, "priest" if word == "father" else "military officer")
        return [*found, rank], start - len(last) - 1
    return found, start


def _may_end_a_role(word: str) -> bool:
    return word in lexicon().closers or bool(noun_at([word], 0)[1])


def _label(before: str, begin: int, start: int) -> tuple[list[Statement], int]:
    """Only at the start of a line, since in "Bo Chan | Treasurer | Ann Lee" the role is the other's."""
    label = before.rpartition("... ")[2].strip()
    if not _RUN.fullmatch(label) or not _may_end_a_role(label.rpartition(" ")[2].lower()):
        return [], start
    role = closing_role(label)
    if not role or (role.start and " " in label[: role.start].strip()):
        return [], start
    sure = label.lower() not in _CREDITS
    return [each._replace(sure=sure) for each in role.statements if each.sure], begin + len(before) - len(label)


def _apposition(text: str, begin: int, start: int, end: int, date: str | None) -> tuple[list[Statement], int]:
    """The phrase must reach up to the comma, or it is about something else."""
    for opening in _OPENING.finditer(text[begin:start]):
        at = begin + opening.end()
        phrases = Phrases(text, start - 2, date)
        born = text.startswith("Born", at)
        if not born and text[end : end + 1] not in (",", ".", "") and text[at] != "A":
            continue
        if (phrases.event(at + 4, "born") if born else phrases.roles(at)) == start - 2:
            return phrases.found, at
    return [], start
