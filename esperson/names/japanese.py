"""Compares two names in Japanese script. One kanji makes another name, so no kanji is ever a slip for another."""

import re
from functools import cache, lru_cache

import regex
from rapidfuzz.distance import Postfix, Prefix

from esperson.names import lexicon
from esperson.names.parsing import Name
from esperson.names.personal import family_name_length
from esperson.names.verdicts import SAME, UNRELATED, Comparison, Relation, conflict
from esperson.names.words import Words
from esperson.text.folding import fold

_KANJI = regex.compile(r"\p{Han}")
_NUMBER = re.compile(r"\d|[一二三四五六七八九十]")
_COUNTED = re.compile(r"(?<=第)[一二三四五六七八九]|(?<!十)[一二三四五六七八九](?=号|丁目|番|条)")
_DIGITS = str.maketrans("一二三四五六七八九", "123456789")
_ALIKE = str.maketrans("ぁぃぅぇぉゖゕゐゑぢづゔ", "あいうえおけかいえじずぶ", "ー")
_V_SOUNDS = {"ゔぁ": "ば", "ゔぃ": "び", "ゔぇ": "べ", "ゔぉ": "ぼ"}
_BETWEEN_KANJI = regex.compile(r"(?<=\p{Han})[がけのつ](?=\p{Han})")
_BRANCH = ("店", "支社", "支部", "営業所", "別館", "新館")
_SHORTEST_WITH_A_SLIP = 4
_RESPELT = Comparison(Relation.VARIANT, "another way to write it")


def compare_japanese_people(written: Name, listed: Name) -> Comparison:
    ours, theirs = _as_spoken(written), _as_spoken(listed)
    said, full = "".join(ours), "".join(theirs)
    if said == full:
        return SAME
    if standard_key((said,)) == standard_key((full,)):
        return _RESPELT
    if said == "".join(theirs[::-1]) or full == "".join(ours[::-1]):
        return Comparison(Relation.VARIANT, "the names in the other order")
    if not _KANJI.search(said + full):
        return _compare_in_kana(ours, theirs)
    if _is_one_name_of(said, listed, full):
        at = Relation.BEGINNING if full.startswith(said) else Relation.ENDING
        return Comparison(at, "only the family name or the given name", len(said) / len(full))
    if said.startswith(full) and _is_one_name_of(full, written, said):
        return Comparison(Relation.LONGER, "only the family name is listed", len(full) / len(said))
    start, end = Prefix.similarity(said, full), Postfix.similarity(said, full)
    if max(start, end) < 2 and start + end < len(full) - 1:
        return UNRELATED
    is_family = start < (len(theirs[0]) if len(theirs) > 1 else 2)
    return conflict("family name" if is_family else "given name", said, full)


def compare_japanese_things(written: Name, listed: Name) -> Comparison:
    said, full = standard_key(written.words), standard_key(listed.words)
    if said == full or sorted(written.words) == sorted(listed.words):
        return _RESPELT
    if found := _one_inside_the_other(said, full):
        return found
    ours, theirs = (set(_generic_word().findall(key)) for key in (said, full))
    bare = [_generic_word().sub("", key) for key in (said, full)]
    if ours != theirs and (ours < theirs or theirs < ours) and len(bare[0]) > 1 and bare[0] == bare[1]:
        relation = Relation.INSIDE if ours < theirs else Relation.LONGER
        return Comparison(relation, "the same but for a word of trade", _share(said, full))
    if len(written.words) > 1 and set(written.words) < set(listed.words) and written.words[-1] == listed.words[-1]:
        return Comparison(Relation.INSIDE, "part of the name", _share(said, full))
    return _compare_what_differs(said, full, "".join(written.words), "".join(listed.words))


@lru_cache(maxsize=1 << 15)
def standard_key(words: Words) -> str:
    """The name without the choices of spelling that one writer makes differently from the next."""
    key = "".join(word for word in words if word != "and").replace("ー", "")
    key = _spelling().sub(lambda word: _spellings()[word[0]], key)
    key = _COUNTED.sub(lambda number: number[0].translate(_DIGITS), key).translate(_ALIKE)
    return _BETWEEN_KANJI.sub("", key) or "".join(words)


def _as_spoken(name: Name) -> Words:
    if not name.family:
        return name.words
    is_foreign = name.middle or (name.given and not name.ordered and not _KANJI.search(name.family[0]))
    return (*name.given, *name.middle, *name.family) if is_foreign else (*name.family, *name.given)


def _is_one_name_of(part: str, name: Name, whole: str) -> bool:
    """Whether it is the family name or the given name. Unless a space parts them, any likely cut will do."""
    if name.ordered:
        return (part,) in (name.family, name.given)
    if whole.startswith(part):
        return part in lexicon.japanese_family_names() or (not family_name_length(whole) and len(whole) - len(part) > 1)
    rest = whole.removesuffix(part)
    is_full_name = len(part) > 2 and len(rest) == 1 and family_name_length(part) > 1
    return rest != whole and not is_full_name and (len(part) > 1 or (part,) == name.given)


def _compare_in_kana(ours: Words, theirs: Words) -> Comparison:
    said, full = ([standard_key((word,)) for word in words] for words in (ours, theirs))
    if len(said) == 1 and said[0] in full:
        at = Relation.BEGINNING if said[0] == full[0] else Relation.ENDING if said[0] == full[-1] else Relation.INSIDE
        return Comparison(at, "only one word of the name", len(said[0]) / len("".join(full)))
    if len(full) == 1 and full[0] == said[-1]:
        return Comparison(Relation.LONGER, "only the family name is listed", len(full[0]) / len("".join(said)))
    if min(len(said), len(full)) == 2 and (said[0], said[-1]) == (full[0], full[-1]):
        return Comparison(Relation.VARIANT, "a middle name on one side only")
    return conflict("name", "".join(ours), "".join(theirs)) if set(said) & set(full) else UNRELATED


def _one_inside_the_other(said: str, full: str) -> Comparison | None:
    short, long = sorted((said, full), key=len)
    before, found, after = long.partition(short)
    if not found:
        return None
    if (short[-1].isdigit() and after[:1].isdigit()) or (short[0].isdigit() and before[-1:].isdigit()):
        return conflict("number", said, full)
    if short is said:
        if before and not after and said.endswith(_BRANCH) and before[-1] in lexicon.listed("directions"):
            return conflict("branch", said, full)
        at = Relation.INSIDE if before and after else Relation.ENDING if before else Relation.BEGINNING
        return Comparison(at, "part of the name", _share(said, full))
    if after.endswith(_BRANCH) and after not in ("店", "本店"):
        return conflict("branch", after, "none")
    if what := _what_it_marks(before[-1:] if len(before) == 1 or before[-1:].isdigit() else "", after[:1]):
        return conflict(what, said, full)
    return Comparison(Relation.LONGER, "more words than are listed", _share(said, full))


def _compare_what_differs(said: str, full: str, as_written: str, as_listed: str) -> Comparison:
    ours, theirs, start, end = _difference(said, full)
    # A slip in 寿司 or コーヒー is one character only before the spellings are made standard.
    # But a branch's name is too short to spare one: 本店 is not 本庄店.
    is_head_shop = said.endswith("本店") != full.endswith("本店") or (said.endswith("本店") and start >= len(said) - 2)
    for pair in () if is_head_shop else ((said, full), (as_written, as_listed)):
        if _is_slip(*pair):
            return Comparison(Relation.MISSPELT, "a slip in the spelling", 1 - 1 / max(map(len, pair)))
    kept = _generic_word().sub("", said[:start] + said[len(said) - end :]).removesuffix("店")
    if len(kept) < 2 and len(ours) > 1:
        return UNRELATED
    if not ours and not said.endswith(_BRANCH) and not _what_it_marks(theirs):
        return Comparison(Relation.LOOSE, "part of the name", _share(said, full))
    what = "branch" if start and full.endswith(_BRANCH) else _what_it_marks(ours, theirs) or "word"
    return conflict(what, ours or said, theirs or full)


def _is_slip(said: str, full: str) -> bool:
    ours, theirs, start, end = _difference(said, full)
    if len(full) < _SHORTEST_WITH_A_SLIP or max(len(ours), len(theirs)) > 2 or re.search(r"\d", ours + theirs):
        return False
    if max(len(ours), len(theirs)) == 2:
        return ours == theirs[::-1]
    if ours and ours in said[max(start - 1, 0) : start] + said[len(said) - end :][:1] and not theirs:
        return True
    if _KANJI.search(ours) and (not theirs or _KANJI.search(theirs)):
        return False
    if not (ours and theirs) and _what_it_marks(ours, theirs):
        return False
    # The A of A館 is no letter of a word.
    around = full[max(start - 1, 0) : start] + full[len(full) - end :][:1]
    return not (ours + theirs).isascii() or any(letter.isascii() for letter in around)


def _difference(said: str, full: str) -> tuple[str, str, int, int]:
    """What each has between the start and the end that they share, and the lengths of those."""
    start = Prefix.similarity(said, full)
    end = Postfix.similarity(said[start:], full[start:])
    return said[start : len(said) - end], full[start : len(full) - end], start, end


def _what_it_marks(*pieces: str) -> str:
    if any(piece in lexicon.listed("directions") for piece in pieces):
        return "direction"
    return "number" if any(map(_NUMBER.fullmatch, pieces)) or any(map(str.isdigit, pieces)) else ""


def _share(one: str, other: str) -> float:
    return min(len(one), len(other)) / max(len(one), len(other))


@cache
def _spellings() -> dict[str, str]:
    spellings = lexicon.first_of_line("japanese_generic_words")
    return _V_SOUNDS | {fold(word).replace("ー", ""): fold(first) for word, first in spellings.items() if word != first}


@cache
def _spelling() -> re.Pattern[str]:
    return re.compile("|".join(sorted(_spellings(), key=len, reverse=True)))


@cache
def _generic_word() -> re.Pattern[str]:
    words = {standard_key((fold(word),)) for word in lexicon.listed("japanese_generic_words")}
    return re.compile("|".join(sorted(words, key=len, reverse=True)))
