"""The facts that an English text states of one mention."""

import re

from esperson.facts.english.after import After
from esperson.facts.english.before import read_before
from esperson.facts.fields import labelled_fields
from esperson.facts.statements import Statement, quoted
from esperson.facts.values import Fact
from esperson.facts.vocabulary import word_class

_SENTENCE = re.compile(r"(?:(?<=[\w)]{3})[.!?] |\.?\n)(?:(He|She|His|Her)|(?:(Mr|Mrs|Ms|Dr)\.? )?([A-Z][\w'’-]+)) ")
SOMEONE_ELSE = re.compile(
    r"\b(?:Mrs?|Ms|Dr|son|daughter|wife|husband|father|mother|brother|sister|man|woman|boy|girl|friend|partner)\b"
    r"|\b(?:and|with|by|to|met|told|married|said|that|against) [A-Z][a-z]+ [A-Z]"
)
_PREPOSITIONS = (" of ", " in ", " from ", " at ", " to ", " with ", " for ", " by ", " against ")
_GOVERNOR = re.compile(r"(?:\b([a-z]+) of| \w+) $")
_SAYS = re.compile(r",? (?:said|says|admitted|denied|insisted) (?:that )?(he|she) ")
_MOST_SENTENCES = 3


def read_english(text: str, start: int, end: int, limit: int, date: str | None, page: str) -> list[Fact]:
    before, first = read_before(text, start, end, date)
    # The line below the last name of a list is about them all, or none.
    if text.startswith("\n", end) and text.endswith((", ", " and ", "; "), 0, first):
        limit = end
    after = After(text, limit, date)
    governor = _GOVERNOR.search(text, max(first - 24, 0), first) if text.endswith(_PREPOSITIONS, 0, first) else None
    # What follows a place's name is about whoever is there.
    at = (
        end
        if governor and governor[0] == " in " and text[end : end + 2] != ", "
        else after.read(end, is_subject=not governor)
    )
    if governor and governor[1] in word_class("relative"):
        after.found = [each._replace(sure=False) for each in after.found]
    elif says := _SAYS.match(text, at):
        after.found.append(Statement("gender", says[1], "male" if says[1] == "he" else "female", sure=False))
        at = says.end()
    # A heading may repeat the surname, and Mr Baker is no baker.
    found = [each for each in before + after.found if each.kind != "occupation" or each.text not in text[start:end]]
    facts = quoted(found, text, first, at, page)
    if text[at : at + 1] in "\n ;,.\t":
        for statements, field_start, field_end in labelled_fields(text, at, limit, date):
            facts += quoted(statements, text, field_start, field_end, page)
    if first == 0 or text[first - 1] == "\n" or text[first - 2] in ".!?":
        facts += _later_sentences(after, text[start:end].rpartition(" ")[2], at, page)
    return facts


def _later_sentences(after: After, surname: str, at: int, page: str) -> list[Fact]:
    """After a sentence that the name opens, "She" and the bare surname go on about the same person."""
    text, facts = after.text, []
    for _ in range(_MOST_SENTENCES):
        opening = _SENTENCE.search(text, at, after.limit)
        if not opening or (opening[3] and opening[3].lower() != surname.lower()):
            break
        # Mrs Lee may be his wife.
        if opening[2] == "Mrs" or ((opening[1] or opening[2]) and SOMEONE_ELSE.search(text, at, opening.start())):
            break
        word = opening[1] or opening[2]
        gender = "" if word in (None, "Dr") else "male" if word in ("He", "His", "Mr") else "female"
        after.found = [Statement("gender", word, gender, sure=False)] if gender else []
        at = after.read(opening.end() - 1) if word not in ("His", "Her") else opening.end()
        facts += quoted(after.found, text, opening.start() + 1, max(at, min(opening.end() + 30, after.limit)), page)
    return facts
