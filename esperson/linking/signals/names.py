"""Signals from the names: how they match, how many others would match as well, and who is likely to bear them."""

import re
from collections.abc import Sequence
from math import log

from esperson.facts import ORGANISATION, PERSON, PLACE, WORK
from esperson.facts.places import is_place, place_value, same_place
from esperson.features.records.standing import COMMON_NOUN
from esperson.linking.passages import Mention, Option
from esperson.linking.records import KnownRecord
from esperson.linking.signals.rarity import UNLISTED_BITS, rarity_of_words, shared_rarity, word_bits
from esperson.linking.weights import Signals
from esperson.names import Comparison, Relation
from esperson.names.verdicts import PARTIAL, RESPELT, WHOLE
from esperson.names.words import is_complement, name_parts
from esperson.text.terms import stem

_RELATIONS = {
    Relation.NICKNAME: "other_name",
    Relation.VARIANT: "variant",
    Relation.INITIALS: "initials",
    Relation.ACRONYM: "acronym",
    Relation.ENDING: "edge_of_name",
    Relation.BEGINNING: "edge_of_name",
    Relation.INSIDE: "middle_of_name",
    Relation.SOUND: "other_script",
    Relation.MISSPELT: "misspelt",
    Relation.LONGER: "longer_than_name",
    Relation.LOOSE: "loose_match",
}
_ALL_SAID = WHOLE | RESPELT
_AS_CLOSE = 0.02
_QUOTES = ('""', "“”", "『』", "「」")
_REGION = re.compile(r" ?, ([A-Z][\w.]+)")


def name_signals(mention: Mention, option: Option, rivals: Sequence[Comparison]) -> Signals:
    """`rivals` has the match of each candidate whose name does not conflict, this one's too."""
    match, record = option.match, option.record
    signals = _bearer_signals(mention, option)
    exact = sum(each.relation is Relation.SAME for each in rivals)
    if match.relation is Relation.SAME:
        signals["namesakes"] = log(exact)
        return signals
    # Sounds are compared more coarsely than letters, so the same gap is a bigger difference.
    gap = (1 - match.similarity) * (2 if match.relation is Relation.SOUND else 1)
    signals[_RELATIONS[match.relation]] = 1
    signals["spelling_gap" if match.relation in RESPELT else "share_unsaid"] = gap
    signals["unspaced_part"] = match.relation in PARTIAL and mention.name.japanese
    # One word is often short for something else as well, as "Boston" is for a team.
    signals["exact_rival"] = exact > 0 and (mention.name.japanese or len(mention.words) > 1)
    signals["inexact_rivals"] = log(sum(_is_rival(other, match) for other in rivals))
    part_of_a_thing = match.relation in PARTIAL and not record.is_person
    signals["complement"] = part_of_a_thing and is_complement(mention.text, record.name)
    if record.name.startswith(f"{mention.text}, ") and not record.is_person:
        signals |= _region_signals(mention, record)
    elif match.relation in PARTIAL and (is_place(mention.text) or (mention.follows_in and record.kind != PLACE)):
        # In "Boston Pizza, in Boston", the rest of the name is no sign that the city means the shop.
        signals["place_in_a_name"] = 1
    elif not (signals["complement"] or (part_of_a_thing and exact and len(name_parts(mention.words)) > 1)):
        # If Cornell University has a record, it is not short for Cornell University Press, even where a text has both.
        signals |= _unsaid_signals(mention, option)
    return signals


def _bearer_signals(mention: Mention, option: Option) -> Signals:
    """A bare name mostly means its famous bearer. It means a private one only as far as the name is rare."""
    record, is_whole = option.record, option.match.relation in _ALL_SAID
    if record.is_private:
        rarity = shared_rarity(mention.name, record)
        if is_whole:
            return {"private": 1, "private_rare_name": rarity}
        return {"private": 1, "private_part": 1, "private_rare_part": rarity}
    rarity = 0 if mention.is_lower_case else rarity_of_words(mention.text)
    if record.is_described:
        return _described_signals(mention, option, rarity)
    is_one_word = len(mention.words) == 1 and mention.passage.language == "en"
    return {
        "row": 1,
        "row_rare_name": rarity,
        "row_known_word": is_one_word and word_bits(mention.words[0]) < UNLISTED_BITS,
        "row_part": not is_whole and not mention.name.japanese,
    }


def _described_signals(mention: Mention, option: Option, rarity: float) -> Signals:
    relation, kind, text = option.match.relation, option.record.kind, mention.passage.text
    is_quoted = text[mention.start - 1 : mention.start] + text[mention.end : mention.end + 1] in _QUOTES
    signals: Signals = {
        "described": 1,
        "undefined": kind is None,
        "common_noun": kind == COMMON_NOUN and mention.is_lower_case,
        "unquoted_title": kind == WORK and not is_quoted and not mention.name.japanese,
        "quoted_name": kind in (PERSON, PLACE) and is_quoted,
    }
    if mention.text[0].isupper():
        is_edge = relation in (Relation.BEGINNING, Relation.ENDING)
        signals["rare_proper_name"] = rarity
        signals["rare_whole_name"] = rarity * (relation in _ALL_SAID)
        signals["surname_or_given_name"] = kind == PERSON and is_edge
        signals["short_for_organisation"] = kind == ORGANISATION and is_edge
    return signals


def _region_signals(mention: Mention, record: KnownRecord) -> Signals:
    """Of a name such as "Vail, Colorado", whose region a text may give as "Colo." or not at all."""
    region = record.name[len(mention.text) + 2 :]
    written = _REGION.match(mention.passage.text, mention.end)
    follows = written and same_place(place_value(f"X, {written[1]}"), place_value(region)).verdict == "agrees"
    is_given = bool(follows or (written and region.startswith(written[1].rstrip("."))))
    return {
        "share_unsaid": 0,
        "full_name_in_text": is_given,
        "rest_of_name_in_text": is_given or mention.passage.holds(region),
    }


def _unsaid_signals(mention: Mention, option: Option) -> Signals:
    """On the words of the name that the mention lacks."""
    relation, record = option.match.relation, option.record
    signals: Signals = {
        "full_name_in_text": len(record.name) > len(mention.text) and mention.passage.holds(record.name)
    }
    said = set(map(stem, mention.words))
    unsaid = [word for word in record.words if len(word) > 2 and stem(word) not in said]
    if unsaid and relation not in RESPELT:
        signals["rest_of_name_in_text"] = sum(_share_in_text(word, mention) for word in unsaid) / len(unsaid)
        if record.kind != PERSON and relation not in (Relation.NICKNAME, Relation.ACRONYM):
            signals["rare_words_unsaid"] = sum(max(0, word_bits(word) - 10) for word in unsaid) / 10
    return signals


def _is_rival(other: Comparison, match: Comparison) -> bool:
    """A near miss is not made less likely by the wild guesses that the engine also proposed."""
    if match.relation in _ALL_SAID:
        return other.relation is match.relation and other.similarity >= match.similarity - _AS_CLOSE
    return other.relation is not Relation.SAME and other.relation not in RESPELT


def _share_in_text(word: str, mention: Mention) -> float:
    """For Japanese, the share of the word's pairs of characters that are in the text but not in the mention."""
    if word.isascii():
        return stem(word) in mention.passage.terms
    said = "".join(mention.words)
    pairs = [pair for at in range(len(word) - 1) if (pair := word[at : at + 2]) not in said]
    return sum(pair in mention.passage.terms for pair in pairs) / len(pairs) if pairs else 0
