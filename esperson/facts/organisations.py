"""Employers and schools by meaning: "Pike's Wines Ltd" is "Pike's Wines", and MIT is the institute.

A value is the name's words, without its legal form.
"""

import re
from functools import lru_cache

from esperson.facts.places import is_place
from esperson.facts.values import UNKNOWN, Match
from esperson.facts.vocabulary import plain, word_class
from esperson.names import Relation, compare, parse_name
from esperson.names.words import MINOR_WORDS, acronyms
from esperson.text.rarity import word_rarity

JAPANESE_ENDINGS = (
    "株式会社|有限会社|大学院|大学|高等学校|高校|中学校|小学校|学園|学院|病院|医院|クリニック|研究所|研究機構|事務所|銀行|信用金庫|証券|保険"
    "|新聞社?|放送|テレビ|出版|商事|物産|商店|工業|産業|電機|電力|製作所|製薬|建設|不動産|自動車|鉄道|航空|ホールディングス|グループ"
    "|協会|連盟|組合|財団|機構|センター|美術館|博物館|図書館|楽団|劇団|市役所|県庁|県警|省|庁|党|(?<![神会])社|会社"
)
_JAPANESE_ENDING = re.compile(f"(?:{JAPANESE_ENDINGS})$|^(?:株式|有限|合同)会社")
_UNITS = frozenset({"department", "faculty", "division", "committee", "board", "team", "lab", "laboratory"})
_NO_EMPLOYER = frozenset({"self employed", "self", "freelance", "retired", "unemployed", "自営", "自営業", "無職"})
_ONE_NAME = (Relation.SAME, Relation.VARIANT, Relation.MISSPELT)
_RARE_BITS = 17


@lru_cache(maxsize=1 << 12)
def is_organisation(name: str) -> bool:
    """By its head word, as in "Acme Ltd", "Bank of Ireland" and "Trinity College Dublin", but not "Press Releases"."""
    if not name.isascii() and _JAPANESE_ENDING.search(name):
        return True
    words = plain(name).split()
    heads = (at for at, word in enumerate(words) if word in word_class("organisation"))
    return len(words) > 1 and (
        any(at == len(words) - 1 or words[at + 1] in MINOR_WORDS or is_place(" ".join(words[at + 1 :])) for at in heads)
        or (len(words[-1]) < 5 and has_legal_form(name))
    )


def is_a_unit(value: str) -> bool:
    """A department or the like, which many employers have."""
    return not _UNITS.isdisjoint(value.split())


def has_legal_form(name: str) -> bool:
    return parse_name(name).kind == "organisation"


@lru_cache(maxsize=1 << 14)
def organisation_value(name: str) -> str:
    """Empty for "self-employed" and the like."""
    if plain(name) in _NO_EMPLOYER:
        return ""
    return " ".join(parse_name(name, "organisation").words)


def bits_of(word: str) -> float:
    """How rare a folded word is. A Japanese one is a whole name, so it goes by its length."""
    return word_rarity(word, "en") if word.isascii() else min(24.0, 5.0 * len(word))


def strength_of(words: list[str]) -> float:
    """How unlikely two strangers are to share these words of a name."""
    bits = sorted((bits_of(word) for word in words if word not in MINOR_WORDS), reverse=True)
    return max(0.1, min(0.95, (bits[0] + 0.45 * sum(bits[1:]) - 8) / 16)) if bits else 0.0


def is_distinctive(word: str) -> bool:
    return bits_of(word) >= _RARE_BITS and word not in word_class("organisation") and not is_place(word)


def short_names(value: str) -> set[str]:
    return {letters for letters in acronyms(tuple(value.split())) if len(letters) > 2}


@lru_cache(maxsize=1 << 14)
def same_organisation(one: str, other: str) -> Match:
    if not (one.isascii() and other.isascii()):
        return _same_japanese(one.replace(" ", ""), other.replace(" ", ""))
    relation = compare(parse_name(one, "organisation"), parse_name(other, "organisation")).relation
    if relation is Relation.ACRONYM:
        return Match("agrees", 0.7 if min(len(one), len(other)) > 2 else 0.4)
    mine, theirs = ([word for word in value.split() if word not in MINOR_WORDS] for value in (one, other))
    shared = [word for word in mine if word in theirs]
    own = [word for word in shared if word not in word_class("organisation")]
    if relation in _ONE_NAME:
        return Match("agrees", strength_of(mine) * (0.5 if _UNITS.intersection(mine) else 1))
    inside = own and len(shared) >= min(len(mine), len(theirs)) and not is_place(" ".join(shared))
    # "Mercy Hospital" is in "Boston Mercy Hospital", but one common word is in many names.
    if inside and (len(shared) > 1 or is_distinctive(own[0]) or mine[0] == theirs[0]):
        return Match("agrees", 0.8 * strength_of(shared) * (0.5 if _UNITS.intersection(shared) else 1))
    if inside:
        return Match("agrees", 0.5 * strength_of(shared))
    if rare := list(filter(is_distinctive, own)):
        return Match("agrees", 0.5 * strength_of(rare))
    # A department may be a part of the other.
    return UNKNOWN if _UNITS.intersection(mine + theirs) else Match("conflicts", 0.35)


def _same_japanese(one: str, other: str) -> Match:
    shorter, longer = sorted((one, other), key=len)
    if one.isascii() != other.isascii() and shorter not in longer:
        return UNKNOWN
    if shorter not in longer:
        return Match("conflicts", 0.35)
    # 京都大学 is in 京都大学病院, but also in 東京都大学連合.
    fits = longer.startswith(shorter) or (longer.endswith(shorter) and len(_JAPANESE_ENDING.sub("", shorter)) > 2)
    return Match("agrees", strength_of([shorter])) if fits and _JAPANESE_ENDING.sub("", shorter) else UNKNOWN
