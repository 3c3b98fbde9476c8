"""One way to fold and split text, so that pages, records and queries meet on the same tokens.

This is done in Python because some servers lack the analysis modules that could do it.
"""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import regex
from anyascii import anyascii

from esperson.values import Language

# Japanese has no spaces, so each of its characters is a token and a phrase query finds any word.
_JAPANESE = r"\p{Han}\p{Hiragana}\p{Katakana}ー〆ｰ"
_TOKEN = regex.compile(
    rf"[{_JAPANESE}][\p{{M}}ﾞﾟ]*|[[\p{{L}}\p{{N}}]--[{_JAPANESE}]]"
    rf"[[\p{{L}}\p{{N}}\p{{M}}\u00ad]--[{_JAPANESE}]]{{0,63}}",
    regex.V1,
)
_JAPANESE_RUN = regex.compile(rf"[{_JAPANESE}]+")
_LATIN = regex.compile(r"\p{Latin}")
_LOOSE_MARKS = regex.compile(r"[\u00ad\u0300-\u036f\p{Variation_Selector}]")
_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}
# Old and variant forms that one family name is printed in.
KANJI_VARIANTS = "髙﨑嵜邊邉齋齊斎澤濱濵廣國櫻嶋嶌德惠榮龍眞藏瀨𠮷"
_KANJI_VARIANTS = str.maketrans(KANJI_VARIANTS, "高崎崎辺辺斉斉斉沢浜浜広国桜島島徳恵栄竜真蔵瀬吉")
_JAPANESE_FOLDS = {**_KATAKANA_TO_HIRAGANA, **_KANJI_VARIANTS}


def fold(text: str) -> str:
    """Remove differences of case, width, Latin accents, kana script and kanji form."""
    if text.isascii():
        return text.lower()
    text = _LOOSE_MARKS.sub("", unicodedata.normalize("NFKC", text).casefold()).translate(_JAPANESE_FOLDS)
    return _LATIN.sub(lambda letter: anyascii(letter[0]).lower(), text)


def fold_japanese(text: str) -> str:
    """`fold` for a text that is known to be all kanji and full-width kana."""
    return text.translate(_JAPANESE_FOLDS)


@lru_cache(maxsize=1 << 16)
def fold_token(token: str) -> str:
    """`fold` for one token, which stays one token."""
    return "".join(fold(token).split()) or token


def tokens(text: str) -> list[str]:
    """The folded words of a text. Each Japanese character counts as a word."""
    return list(map(fold_token, _TOKEN.findall(text)))


def token_matches(text: str) -> Iterator[regex.Match[str]]:
    """Where each of `tokens(text)` stands in the text, before folding."""
    return _TOKEN.finditer(text)


def terms(text: str) -> str:
    """The tokens as they are indexed, for the engine's whitespace analyzer."""
    return " ".join(tokens(text))


def has_japanese(text: str) -> bool:
    return not text.isascii() and _JAPANESE_RUN.search(text) is not None


def language_of(text: str) -> Language:
    """Japanese when at least a fifth of the letters are, since Japanese text quotes a lot of Latin script."""
    if text.isascii():
        return "en"
    sample = text[:20_000]
    japanese = sum(map(len, _JAPANESE_RUN.findall(sample)))
    return "ja" if japanese and japanese * 5 >= sum(map(str.isalpha, sample)) else "en"
