"""Spellings that differ only in how Japanese, Arabic or Cyrillic was put into Latin letters.

The rules of a language apply only to names that look like that language's, since they would also join Moore to More.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from esperson.names import lexicon

Origin = Literal["japanese", "arabic", "slavic"]

_ROMAJI = re.compile(
    r"(?:(?:kk|ss|tt|pp|tch|ssh|tts|[sc]h|ts|[kgsztnhbpmrj]y|[kgsztdnhbpmrjyw])?[aiueo]|fu|n|m(?=[bpm])|(?<=o)h)++"
)
_SYLLABLE = (
    r"(?:(?:[zcs]h|[bpmfdtnlgkhrzcsyw])(?:[aeo]ng|[ae]n|a[io]|ei|ou|u(?:ang|an|ai|[aoin])?|[aeoi])"
    r"|[bpmdtnljqxy](?:i(?:[ao]ng|an|ao|ng|[aeun])?|u(?:an|[en])?))"
)
_PINYIN_SYLLABLE, _PINYIN = re.compile(_SYLLABLE), re.compile(f"{_SYLLABLE}{{1,2}}")
_SLAVIC = re.compile(r"..(?:[oe](?:v|va|ff|wa)|sk(?:y|i[iyj]?|a[iyj]?a|yi)|[ey]nko|[vw]i[ct]s?c?h|vna|[cs]huk|[iy]uk)$")
_ARABIC = re.compile(r"(?:al|el|bin|ibn|bint|abu|abou|abd\w*|\w+(?:ullah|ollah|[eu]dd?ine?|[eu]dd?een))$")

_RULES: dict[Origin, list[tuple[str, str]]] = {
    "japanese": [
        (r"(?<=u)ye", "e"),
        (r"o(?:[ou]|h(?![aiueoy]))", "o"),
        (r"uu", "u"),
        (r"m(?=[bpm])", "n"),
        (r"sh(?=i)", "s"),
        (r"sh", "sy"),
        (r"ch(?=i)|ts(?=u)", "t"),
        (r"ch", "ty"),
        (r"[jd](?=i)|d(?=u)", "z"),
        (r"jy?", "zy"),
        (r"f", "h"),
    ],
    "slavic": [
        (r"x", "ks"),
        (r"ph", "f"),
        (r"ff$|w", "v"),
        (r"s[hc]h?ch|s?ch?tsch|(?<!t)sch", "S"),
        (r"tsch|tch|ch|cz", "C"),
        (r"sh|sz", "S"),
        (r"zh", "Z"),
        (r"kh", "h"),
        (r"t[sz]|c(?=[eiy])", "T"),
        (r"c", "k"),
        (r"ou", "u"),
        (r"gu(?=[ei])", "g"),
        (r"[yj]", "i"),
        (r"i+[eo](?!$)|(?<=[CSZ])o", "e"),
        (r"(.)\1+", r"\1"),
    ],
    "arabic": [
        (r"^abd[aeou]?l?[aeu]?", "abd"),
        (r"^abou", "abu"),
        (r"[aeou]l?d+(?:ee|i)ne?$", "adin"),
        (r"ou|oo|o", "u"),
        (r"ee|ie", "i"),
        (r"[ae][iy]", "ai"),
        (r"y$", "i"),
        (r"(?<=[ae])h$", ""),
        (r"ch", "sh"),
        (r"dj", "j"),
        (r"dh", "d"),
        (r"ph", "f"),
        (r"ck|[cq]", "k"),
        (r"(.)\1+", r"\1"),
    ],
}
_VOWELS = re.compile("[aeiu]")
_LISTS: dict[Origin, str] = {"arabic": "arabic_names", "slavic": "slavic_names"}


def is_romaji(word: str) -> bool:
    return len(word) > 1 and _ROMAJI.fullmatch(word) is not None


def is_pinyin(word: str) -> bool:
    return _PINYIN.fullmatch(word) is not None


def is_pinyin_syllable(word: str) -> bool:
    return _PINYIN_SYLLABLE.fullmatch(word) is not None


def origin_of(words: Iterable[str]) -> Origin | None:
    """The language that a name seems to be romanised from."""
    signs = [_sign(word) for word in words if len(word) > 1]
    if "slavic" in signs:
        return "slavic"
    if "arabic" in signs:
        return "arabic"
    return "japanese" if signs and all(signs) else None


@lru_cache(maxsize=1 << 16)
def _sign(word: str) -> Origin | None:
    if word in lexicon.first_of_line("arabic_names") or _ARABIC.match(word):
        return "arabic"
    is_listed = word in lexicon.first_of_line("slavic_names")
    if _SLAVIC.search(word) or (is_listed and word not in lexicon.english_given_names()):
        return "slavic"
    return "japanese" if is_romaji(word) else None


def are_romanisations(one: str, other: str, origin: Origin) -> bool:
    """Whether two folded words may be one word of that language."""
    if romanised_key(one, origin) != romanised_key(other, origin):
        return False
    if origin != "arabic":
        return True
    known = lexicon.first_of_line("arabic_names")
    if one in known and other in known:
        return known[one] == known[other]
    # Arabic has three vowels. An e may be written for a or i, but Samir is not Samar.
    vowels = [_VOWELS.findall(_respelt(word, origin)) for word in (one, other)]
    return len(vowels[0]) == len(vowels[1]) and all(
        a == b or {a, b} in ({"a", "e"}, {"e", "i"}) for a, b in zip(*vowels, strict=True)
    )


@lru_cache(maxsize=1 << 16)
def romanised_key(word: str, origin: Origin) -> str:
    """What all the romanisations of a word share."""
    if origin in _LISTS:
        word = lexicon.first_of_line(_LISTS[origin]).get(word, word)
    word = _respelt(word, origin)
    return word.replace("e", "a").replace("i", "a") if origin == "arabic" else word


def _respelt(word: str, origin: Origin) -> str:
    for pattern, replacement in _RULES[origin]:
        word = re.sub(pattern, replacement, word)
    return word
