"""Evidence from the names, and from the kinds of thing that bear them. weights.json explains each number."""

import re
from collections import Counter
from math import log

from esperson.facts.kinds import CONCEPT, ORGANISATION, PERSON, PLACE, TEAM
from esperson.linking.passages import Mention, Option
from esperson.linking.surroundings import Surroundings, word_bits
from esperson.linking.weights import Signals
from esperson.names.verdicts import PARTIAL, RESPELT, WHOLE, Comparison, Relation
from esperson.names.words import is_complement, name_parts
from esperson.text.terms import stem

_MATCH_EVIDENCE = {
    Relation.NICKNAME: "other_name",
    Relation.VARIANT: "other_name",
    Relation.INITIALS: "other_name",
    Relation.ACRONYM: "acronym",
    Relation.ENDING: "edge_of_name",
    Relation.BEGINNING: "edge_of_name",
    Relation.INSIDE: "middle_of_name",
    Relation.SOUND: "other_name",
    Relation.MISSPELT: "misspelt",
    Relation.LONGER: "longer_than_name",
    Relation.LOOSE: "loose_match",
}
_NEVER_QUOTED = (PLACE, "periodical")
_AS_CLOSE = 0.02
_LIST_BEFORE, _LIST_AFTER = re.compile(r"[,*#:;(] ?$|and $"), re.compile(r" ?[,*#.;()=]| and|$")
_RUNS_ON = re.compile(r" [a-z]")


def mention_evidence(near: Surroundings) -> Signals:
    """The same for all candidates, so it only bears on whether any is meant."""
    if not near.lower_case:
        return {"constant": 1, "rare_proper_name": near.rarity * near.capitalised}
    neighbours = near.before.split()[-3:] + near.after.split()[:3]
    return {
        "constant": 1,
        "lower_case": 1,
        "inside_a_clause": bool(_RUNS_ON.match(near.after)),
        "item_of_a_list": bool(_LIST_BEFORE.search(near.before) and _LIST_AFTER.match(near.after)),
        "among_names": sum(not word.islower() for word in neighbours) / 6,
    }


def name_evidence(mention: Mention, option: Option, near: Surroundings, matches: Counter[Relation]) -> Signals:
    """`matches` counts all the mention's candidates by how they match."""
    match, profile = option.match, option.profile
    evidence: Signals = {}
    if match.relation in WHOLE or match.relation in RESPELT:
        evidence["rare_whole_name"] = near.rarity * (not near.lower_case)
        evidence["name_of_a_row"] = not profile.described
    if match.relation is Relation.SAME:
        evidence["namesakes"] = log(matches[Relation.SAME])
        return evidence
    # Sounds are compared more coarsely than letters, so the same gap is a bigger difference.
    gap = (1 - match.similarity) * (2 if match.relation is Relation.SOUND else 1)
    evidence[_MATCH_EVIDENCE[match.relation]] = 1
    evidence["spelling_gap" if match.relation in RESPELT else "share_unsaid"] = gap
    evidence["unspaced_part"] = match.relation in PARTIAL and not mention.words[0].isascii()
    evidence["exact_rival"] = Relation.SAME in matches
    evidence["inexact_rivals"] = log(sum(_rivals(other.match, match) for other in mention.options))
    if near.after_in and near.capitalised and match.relation in PARTIAL and profile.kind != PLACE:
        # In "Boston Pizza, in Boston", the rest of the name is no sign that the city means the shop.
        return {**evidence, "place_in_a_name": 1}
    names_a_thing_in_part = match.relation in PARTIAL and profile.kind != PERSON
    if names_a_thing_in_part and is_complement(mention.text, profile.name):
        return {**evidence, "complement": 1}
    # If Cornell University has a record, it is not short for Cornell University Press, even where a text has both.
    stands_alone = names_a_thing_in_part and Relation.SAME in matches and len(name_parts(mention.words)) > 1
    return evidence | _unsaid_evidence(mention, option, near, from_text=not stands_alone)


def _unsaid_evidence(mention: Mention, option: Option, near: Surroundings, *, from_text: bool) -> Signals:
    """On the words of the name that the mention lacks."""
    match, profile = option.match, option.profile
    if near.region and profile.name.startswith(f"{mention.text}, {near.region}"):
        return {"full_name_in_text": 1, "rest_of_name_in_text": 1}
    is_longer = len(profile.name) > len(mention.text)
    evidence: Signals = {"full_name_in_text": from_text and is_longer and mention.passage.holds(profile.name)}
    if match.relation not in RESPELT and (
        unsaid := [word for word in profile.words if word not in mention.words and len(word) > 2]
    ):
        evidence["rest_of_name_in_text"] = from_text and sum(_in_text(word, mention) for word in unsaid) / len(unsaid)
        if profile.kind != PERSON and match.relation not in (Relation.NICKNAME, Relation.ACRONYM):
            evidence["telling_words_unsaid"] = sum(max(0, word_bits(word) - 10) for word in unsaid) / 10
    return evidence


def _rivals(other: Comparison, match: Comparison) -> bool:
    """A near miss is not made less likely by the wild guesses that the engine also proposed."""
    if match.relation in WHOLE or match.relation in RESPELT:
        return other.relation is match.relation and other.similarity >= match.similarity - _AS_CLOSE
    return other.relation is not Relation.SAME and other.relation not in RESPELT


def _in_text(word: str, mention: Mention) -> float:
    """For Japanese, the share of the word's pairs of characters that are in the text but not in the mention."""
    if word.isascii():
        return stem(word) in mention.passage.terms
    said = "".join(mention.words)
    pairs = [pair for at in range(len(word) - 1) if (pair := word[at : at + 2]) not in said]
    return sum(pair in mention.passage.terms for pair in pairs) / len(pairs) if pairs else 0


def kind_evidence(option: Option, near: Surroundings) -> Signals:
    kind, match = option.profile.kind, option.match.relation
    if kind is None:
        return {}
    evidence: Signals = {"kind_nearby": near.kinds.get(kind, 0)}
    evidence["lower_case_kind"] = evidence["kind_nearby"] * near.lower_case
    if kind == PERSON:
        evidence["person"] = 1
        evidence["common_personal_name"] = max(0, 2 - near.rarity) * (match in WHOLE)
        evidence["surname"] = match is Relation.ENDING and not near.lower_case
        evidence["given_name"] = match is Relation.BEGINNING and not near.lower_case
    elif kind in (ORGANISATION, TEAM):
        evidence["short_for_organisation"] = match in (Relation.BEGINNING, Relation.ENDING) and not near.lower_case
    elif kind == CONCEPT:
        evidence["common_noun"] = near.lower_case
    elif kind not in _NEVER_QUOTED and not near.quoted:
        evidence["unquoted_title"] = near.capitalised or near.lower_case
    return evidence
