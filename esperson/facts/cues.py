"""What sort of thing a mention is, where the text does not say so outright."""

import re

from esperson.facts.occupations import names_a_person
from esperson.facts.organisations import has_legal_form
from esperson.facts.places import is_country, is_place
from esperson.facts.values import ORGANISATION, PERSON, PLACE, WORK, Fact, Passage

_OF_PEOPLE = frozenset({"age", "gender", "school"})
_OWNS_A_ROLE = re.compile(
    r" (?:spokes\w+|chairman|chief|CEO|boss|executives?|officials?|employees|staff|shares|shareholders"
    r"|customers|fans|supporters|manager|striker|coach|analyst|headquarters)\b"
)
_NAMED_AFTER = re.compile(
    r" (?:Street|Avenue|Road|Boulevard|Drive|Park|Square|Bridge|Airport|Stadium|Arena|Hall|Building|County|Elementary"
    r"|(?:High |Middle )?School|College|University|Hospital|Library|Museum|Cent(?:er|re)|Foundation|Award|Prize)\b"
)
_SPEAKS = re.compile(r", who\b| (?:himself|herself|and his|and her)\b")
_LOCATED = re.compile(r"\b(?:in|near|downtown|across|throughout) $")
_FAR_BACK = 5000


def entity_at(passage: Passage, facts: list[Fact]) -> Fact | None:
    """`facts` are the mention's others."""
    text, start, end = passage[:3]
    name = text[start:end]

    def cue(entity: str, *, sure: bool = False) -> Fact:
        return Fact("entity", name, entity, text[max(start - 20, 0) : end + 30], passage.page, sure=sure)

    if has_legal_form(name):
        return cue(ORGANISATION, sure=True)
    if stated := next((fact for fact in facts if fact.kind == "entity"), None):
        # People too are called "an institution", so that only a legal form proves the opposite.
        is_person = stated.value == PERSON and (stated.text.istitle() or not is_place(name))
        return stated._replace(sure=stated.sure and (is_person or has_legal_form(f"X {stated.text}")))
    if personal := [fact for fact in facts if _shows_a_person(fact)]:
        # "Acme Chairman" puts a role after the name of something else.
        return cue(
            PERSON, sure=not is_place(name) and any(fact.sure and fact.kind != "occupation" for fact in personal)
        )
    if _NAMED_AFTER.match(text, end):
        return cue(PLACE)
    if text[start - 1 : start] == "『" and text[end : end + 1] == "』":
        return cue(WORK)
    if " " not in name and _OWNS_A_ROLE.match(text, end):
        return cue(ORGANISATION)
    if _SPEAKS.match(text, end) and not is_place(name):
        return cue(PERSON)
    # After "Michael Jordan", Jordan is no country.
    if is_place(name) and not re.search(rf"[A-Z][\w.]+ {re.escape(name)}", text[max(start - _FAR_BACK, 0) : end]):
        return cue(PLACE, sure=is_country(name) and not text.startswith((" said", " says", " told"), end))
    is_located = (
        " " not in name and _LOCATED.search(text, max(start - 12, 0), start) and text[end : end + 1] not in "'’"
    )
    return cue(PLACE) if is_located else None


def _shows_a_person(fact: Fact) -> bool:
    if fact.kind == "occupation":
        return names_a_person(fact.text)
    return fact.kind in _OF_PEOPLE or (fact.kind == "born" and "orn" in fact.quote)
