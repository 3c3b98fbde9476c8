"""Names of any kind of entity, reduced to what stays the same however they are written."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import regex

from esperson.names.parsing import HONORIFICS, SUFFIXES
from esperson.text.folding import fold_token, has_japanese

Words = tuple[str, ...]

_JAPANESE = r"\p{Han}\p{Hiragana}\p{Katakana}ー〆"
_WORD = regex.compile(rf"[{_JAPANESE}]+|[[\p{{L}}\p{{N}}\p{{M}}]--[{_JAPANESE}]]+", regex.V1)
_BRACKETS = re.compile(r"[(【〔\[]([^()【】〔〕\[\]]*)[)】〕\]]")
_JAPANESE_LEGAL_FORM = re.compile(
    r"(?:株式|有限|合同|合資|合名)会社|(?:一般|公益)?(?:社団|財団)法人|(?:医療|学校|NPO)法人"
)
_JAPANESE_HONORIFIC = re.compile(r"(?<=[一-龥]{2})(?:さん|様|くん|先生|選手)$")
_APOSTROPHE = re.compile(r"['’ʼ`]")
_DOTTED_LETTERS = re.compile(r"\b(?:[A-Za-z]\.){2,}(?:[A-Za-z]\b)?")
_BEFORE_A_COMPLEMENT = re.compile(r"(?: (?:of|in|at|for|on|to|from)(?: the)?|,) $")
_LEADING = HONORIFICS | {"the", "sir"}
_LEGAL_FORMS = frozenset(
    {"inc", "incorporated", "corp", "corporation", "co", "ltd", "limited", "llc", "llp", "plc", "gmbh", "ag", "kk"}
)
_TRAILING = _LEGAL_FORMS | (SUFFIXES & {"jr", "sr", "phd", "esq"})
_TITLES = frozenset(
    {"president", "senator", "sen", "rep", "governor", "gov", "mayor", "minister", "secretary", "judge", "justice"}
    | {"general", "gen", "captain", "capt", "col", "lt", "sgt", "coach", "professor", "doctor", "chairman", "ceo"}
    | {"dame", "lord", "lady", "sheik", "sheikh", "rabbi", "imam", "bishop", "father", "chancellor", "ambassador"}
)
_MINOR_WORDS = frozenset({"of", "the", "and", "for", "de", "on", "in", "at", "to"})
_MOST_WORDS = 24


@lru_cache(maxsize=1 << 15)
def name_words(name: str) -> Words:
    """Folded words, without brackets, titles and legal forms. A run of Japanese is one word."""
    if name.isascii() and name.replace(" ", "").isalpha():
        words = name.lower().split()
    else:
        whole = unicodedata.normalize("NFKC", name)
        words = _split(_JAPANESE_LEGAL_FORM.sub(" ", _BRACKETS.sub(" ", whole))) or _split(whole) or whole.split()
    while len(words) > 1 and words[0] in _LEADING:
        del words[0]
    while len(words) > 1 and words[-1] in _TRAILING:
        del words[-1]
    return tuple(words[:_MOST_WORDS])


def _split(name: str) -> list[str]:
    name = _DOTTED_LETTERS.sub(lambda letters: letters[0].replace(".", "") + " ", name)
    name = _JAPANESE_HONORIFIC.sub("", _APOSTROPHE.sub("", name)).replace("&", " and ")
    return list(map(fold_token, _WORD.findall(name)))


def without_titles(words: Words) -> Words:
    """Only a guess, as the General of General Motors is no title."""
    last_title = max((at for at, word in enumerate(words[:-1]) if word in _TITLES), default=-1)
    return words[last_title + 1 :]


def bracketed(name: str) -> list[str]:
    """What `name_words` leaves out of "Mercury (planet)"."""
    return _BRACKETS.findall(name if name.isascii() else unicodedata.normalize("NFKC", name))


def is_complement(said: str, name: str) -> bool:
    """Whether it only completes the name, as Sichuan does in "Music of Sichuan"."""
    return said in name and _BEFORE_A_COMPLEMENT.search(name.partition(said)[0]) is not None


def name_key(words: Words) -> str:
    """One spelling for a whole name, whatever its spacing."""
    return "".join(map(without_umlauts, words))


def without_umlauts(word: str) -> str:
    """Müller folds to Muller, so Mueller must too."""
    return word.replace("ue", "u").replace("oe", "o").replace("ae", "a")


def name_keys(words: Words) -> list[str]:
    """A name's key, and for two Japanese words the other order's, which their parts would not find."""
    swaps = len(words) == 2 and has_japanese(words[0]) and has_japanese(words[1])
    return [name_key(words), name_key(words[::-1])] if swaps else [name_key(words)]


@lru_cache(maxsize=1 << 17)
def word_parts(word: str) -> Words:
    """What a partial name is found by: a word in the singular, or the pairs of characters in Japanese."""
    if has_japanese(word):
        return tuple(word[at : at + 2] for at in range(max(1, len(word) - 1)))
    word = without_umlauts(word)
    return (word[:-1] if len(word) > 3 and word[-1] == "s" else word,)


def name_parts(words: Words) -> list[str]:
    return [part for word in words for part in word_parts(word)]


def indexed_parts(words: Words) -> Iterator[str]:
    """A record's parts, with the pairs that span a space in Japanese, and the initial that stands for a first name."""
    yield from name_parts(words)
    if len(words) > 1:
        if words[0].isascii():
            yield words[0][0]
        else:
            yield from (left[-1] + right[0] for left, right in pairwise(words) if not right.isascii())


def acronyms(words: Words) -> set[str]:
    """With and without the minor words: the Department of Justice is DOJ, and the University of Texas UT."""
    if len(words) < 2 or not "".join(words).isascii():
        return set()
    both = {"".join(word[0] for word in words), "".join(word[0] for word in words if word not in _MINOR_WORDS)}
    return {letters for letters in both if 2 <= len(letters) <= 7}
