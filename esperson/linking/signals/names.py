"""Signals from the names: how they match, how many others would match as well, and who is likely to bear them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import log

from esperson.facts import ORGANISATION, PERSON, PLACE, WORK
from esperson.facts.places import is_place, place_value, same_place
from esperson.features.records.standing import COMMON_NOUN
from esperson.linking.passages import Mention, Option
from esperson.linking.records import KnownRecord
from esperson.linking.weights import Signals
from esperson.names import Comparison, Name, Relation, parse_name
from esperson.names.romanisation import is_pinyin
from esperson.names.verdicts import PARTIAL, RESPELT, WHOLE
from esperson.names.words import is_complement, name_parts
from esperson.text.terms import bits_of, stem

_RELATIONS = {
    Relation.NICKNAME: "other_name",
    Relation.VARIANT: "variant",
    Relation.INITIALS: "initials",
    Relation.ACRONYM: "acronym",
    Relation.ENDING: "edge_of_name",
    Relation.BEGINNING: "edge_of_name",
    Relation.INSIDE: "middle_of_name",
    Relation.SOUND: "other_name",
    Relation.MISSPELT: "misspelt",
    Relation.LONGER: "longer_than_name",
    Relation.LOOSE: "loose_match",
}
_ALL_SAID = WHOLE | RESPELT
_AS_CLOSE = 0.02
_COMMON_NAME_BITS = 13
_RARE = 1.0
_UNLISTED_BITS = 24
_QUOTES = ('""', "“”", "『』", "「」")
_REGION = re.compile(r" ?, ([A-Z][\w.]+)")

word_bits = lru_cache(maxsize=1 << 14)(bits_of)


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
    relation, record = option.match.relation, option.record
    signals: Signals = {"lower_case": 1} if mention.is_lower_case else {}
    if record.is_private:
        rarity = shared_rarity(mention.name, record)
        return (
            signals
            | {"private": 1, "private_rare_name" if relation in _ALL_SAID else "private_rare_part": rarity}
            | ({} if relation in _ALL_SAID else {"private_part": 1})
        )
    rarity = 0 if mention.is_lower_case else rarity_of_words(mention.text)
    if not record.is_described:
        is_one_word = len(mention.words) == 1 and mention.passage.language == "en"
        return signals | {
            "row": 1,
            "row_rare_name": rarity,
            "row_known_word": is_one_word and word_bits(mention.words[0]) < _UNLISTED_BITS,
            "row_part": relation not in _ALL_SAID and not mention.name.japanese,
        }
    signals |= {"described": 1, "undefined": record.kind is None}
    if record.kind == COMMON_NOUN:
        signals["common_noun"] = mention.is_lower_case
    if mention.text[0].isupper():
        signals["rare_proper_name"] = rarity
        signals["rare_whole_name"] = rarity * (relation in _ALL_SAID)
        if record.kind == PERSON:
            signals["common_personal_name"] = max(0, 2 - rarity) * (relation in WHOLE)
            signals["surname_or_given_name"] = relation in (Relation.BEGINNING, Relation.ENDING)
        elif record.kind == ORGANISATION:
            signals["short_for_organisation"] = relation in (Relation.BEGINNING, Relation.ENDING)
    text = mention.passage.text
    quoted = text[mention.start - 1 : mention.start] + text[mention.end : mention.end + 1] in _QUOTES
    if record.kind == WORK:
        signals["unquoted_title"] = not quoted and not mention.name.japanese
    elif record.kind in (PERSON, PLACE):
        signals["quoted_name"] = quoted
    return signals


def is_rare(written: Name, record: KnownRecord) -> bool:
    return shared_rarity(written, record) >= _RARE


def shared_rarity(written: Name, record: KnownRecord) -> float:
    """A slip or a middle name makes a name rarer only if both sides have it."""
    return min(_personal_rarity(written.text), _personal_rarity(record.name))


@lru_cache(maxsize=1 << 12)
def _personal_rarity(text: str) -> float:
    """From 0 for John Smith to 2 for a name that hardly anyone else bears."""
    name = parse_name(text, "person")
    words = (*name.given, *name.middle, *name.family)
    bits = sum(max(0, word_bits(word) - _COMMON_NAME_BITS) for word in words)
    # A few hundred syllables serve a billion people, however seldom English has them.
    return min(bits / 10, 2) * (0.3 if words and all(map(is_pinyin, words)) else 1)


def rarity_of_words(name: str) -> float:
    """From 0 for everyday words to 3."""
    return min(sum(max(0, _bits_in_a_name(word) - 8) for word in re.findall(r"\w+", name[:200])), 30) / 10


def _bits_in_a_name(word: str) -> float:
    """A run of Japanese that the word list lacks is probably several words."""
    bits = word_bits(word)
    return bits if word.isascii() or bits < _UNLISTED_BITS else 12 + 2 * len(word)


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
