"""Rough pronunciations, on which a name in Latin script meets its spelling in kana.

A capital marks a consonant that may be silent or absent in the other script, like the r of "bar" (バー).
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import product

from anyascii import anyascii

from esperson.names.words import Words

_KANA = re.compile("[ぁ-ゖー]+")
_VOWELS = re.compile("[aeiouyw]")
_OPTIONAL = re.compile("([A-Z])")
_DOUBTFUL = re.compile("[RG]")
_SPARE_VOWELS = re.compile("(?<=[^aeiou])u|(?<=[td])o(?![aeiou])|(?<=[aeiou])[iuwy](?![aeiou])")
_MOST_OPTIONAL = 6

_Replacement = str | Callable[[re.Match[str]], str]
_Rules = list[tuple[str, _Replacement]]
_LATIN_RULES: _Rules = [
    (r"(.)\1", lambda twice: twice[0] if twice[1] in "aeiouc" else twice[1]),
    (r"^kn", "n"),
    (r"^wr", "r"),
    (r"^ps", "s"),
    (r"mb$", "m"),
    (r"m(?=[bp])", "n"),
    (r"(?<=n)g$", "G"),
    (r"igh", "ai"),
    (r"(?<=[ao]u)gh", ""),
    (r"gh", "g"),
    (r"gn", "Gn"),
    (r"gli", "Gri"),
    (r"ph", "f"),
    (r"wh", "w"),
    (r"cch|ch(?=[rl])|ck|cq|qu?", "k"),
    (r"t?s?ch|[st]h|t[sz]|t(?=io|ure)|s?c?c(?=[eiy])", "s"),
    (r"x$", "KS"),
    (r"x", "ks"),
    (r"c+", "k"),
    (r"dg|j", "z"),
    (r"g(?=[eiy])", "J"),
    (r"r(?![aeiouy])|r(?=es?$)", "R"),
    (r"(?<=[aeiou]i)l(?=e?s?$)", "R"),
    (r"(?<=[aeiounR])[tds]$", lambda last: last[0].upper()),
    (r"^h|h(?![aeiouy])", "H"),
    (r"(?<=[^aeiou]{2})e$|(?<=[aeiou][^aeiou])e$", ""),
]
_KANA_RULES: _Rules = [
    (r"っ|(?<![あかさたなはまやらわがざだばぱゃぁおこそとのほもよろごぞどぼぽょぉ])ー", ""),
    (r"ー", "R"),
    (r"(?<=[いきしちにひみりじびぴぃえけせてねへめれぇょど])あ", "aR"),
    (r"あんど(?=.)", "aND"),
    (r"(?<=[ふてでとどしちじつゔう])(?=[ぁぃぅぇぉ])|(?=[ゃゅょ])", "<"),
]
_ROMAJI_RULES: _Rules = [
    (r"[aeiou]?<y?", ""),
    (r"[sc]h|ts", "s"),
    (r"j", "z"),
    (r"ou", "o"),
    (r"uu", "u"),
    (r"g(?=[aie])", "Q"),
]
# Sounds that the two scripts do not tell apart in the same way.
_ALIKE = str.maketrans("lvfz", "rbhs")
# The g of "gin" and "gift" may be soft or hard. J marks it in Latin script, and Q its hard spelling in kana.
_LIKELIER = str.maketrans("JQ", "sg")


def is_kana(word: str) -> bool:
    return _KANA.fullmatch(word) is not None


@lru_cache(maxsize=1 << 17)
def sound(word: str) -> str:
    """Of a folded word in Latin script or kana. Empty for any other."""
    if word.isascii():
        rules = "latin" if word.isalpha() else None
    elif is_kana(word):
        for pattern, replacement in _compiled("kana"):
            word = pattern.sub(replacement, word)
        word, rules = anyascii(word), "romaji"
    else:
        rules = None
    if rules is None:
        return ""
    for pattern, replacement in _compiled(rules):
        word = pattern.sub(replacement, word)
    return word.translate(_ALIKE)


@lru_cache(maxsize=1 << 17)
def _consonants(word: str) -> str:
    return _VOWELS.sub("", sound(word))


def spoken(words: Words) -> str:
    """With the vowels, but for those that kana must put after a lone consonant."""
    return _SPARE_VOWELS.sub("", _DOUBTFUL.sub("", "".join(map(sound, words))).translate(_LIKELIER).lower())


def stored_outline(words: Words) -> str:
    """The consonants that a record is found by."""
    return _tidy("".join(map(_consonants, words)).translate(_LIKELIER).lower())


@lru_cache(maxsize=1 << 12)
def sought_outlines(words: Words) -> frozenset[str]:
    """Every way to keep or drop the doubtful consonants."""
    pieces = _OPTIONAL.split("".join(map(_consonants, words)), _MOST_OPTIONAL)
    choices = [
        (piece.translate(_LIKELIER).lower(),) if not at % 2 else ("s", "g") if piece in "JQ" else (piece.lower(), "")
        for at, piece in enumerate(pieces)
    ]
    return frozenset(outline for chosen in product(*choices) if (outline := _tidy("".join(chosen))))


@cache
def _compiled(name: str) -> list[tuple[re.Pattern[str], _Replacement]]:
    """On first use, since a search of English pages needs none."""
    rules = {"latin": _LATIN_RULES, "kana": _KANA_RULES, "romaji": _ROMAJI_RULES}[name]
    return [(re.compile(pattern), replacement) for pattern, replacement in rules]


def _tidy(outline: str) -> str:
    return outline.replace("ss", "s").replace("nn", "n").replace("rr", "r")
