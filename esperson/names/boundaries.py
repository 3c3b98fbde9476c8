"""Where a name in kanji ends. With no spaces, 佐藤健一 stands inside 佐藤健一郎, and 森田修 inside 小森田修.

A wrong answer here hides a page, so a neighbouring kanji counts as part of the name only when little else explains it.
"""

import re
from collections.abc import Iterator
from functools import cache

import regex

from esperson.names import lexicon
from esperson.names.personal import family_name_length
from esperson.text.folding import fold_token

_KANJI_RUN = regex.compile(r"\p{Han}++(?:[ \u3000]\p{Han}{1,4}+(?!\p{Han}))?")
_KANJI_AFTER = regex.compile(r"[ \u3000]?(\p{Han}{1,12})")
_IS_KANJI = regex.compile(r"\p{Han}").match
_SHORTEST, _LONGEST = 2, 6
_LONGEST_GIVEN_NAME = 3
_PARTICLES = frozenset(("", *"はがのをにともへやでらかだ"))
_TWO_KANJI_ENDINGS = ("太郎", "一郎", "次郎", "二郎", "三郎", "太朗", "一朗", "之介", "之助")


def is_part_of_a_longer_name(text: str, start: int, end: int) -> bool:
    """For a stretch of Japanese that may be a name."""
    folded = fold_token(text[start:end])
    family = family_name_length(folded)
    if family and _joins_what_follows(text, start - 1):
        # A single kanji makes a family name too: 林 in 小林.
        return family > 1 or text[start - 1] + folded[0] in lexicon.japanese_family_names() or len(folded) > 2
    # Two kanji are more often a family name that is not listed, unless the second ends given names.
    has_given_name = len(folded) > 2 or folded[-1] in lexicon.listed("given_name_endings")
    is_full_name = (len(folded) > family > 0 and has_given_name) or len(folded) > 3
    return is_full_name and _ends_a_given_name(text, end)


def inside_longer_names(text: str) -> Iterator[str]:
    """Each stretch that a search for a shorter name would wrongly match, as often as it stands."""
    endings, starts = lexicon.listed("given_name_endings"), _family_name_starts()
    for run in _KANJI_RUN.finditer(text):
        first, last = run.span()
        stretches: set[tuple[int, int]] = set()
        for at in range(first, last) if last - first > _SHORTEST else ():
            if at >= first + _SHORTEST and text[at] in endings and _ends_a_given_name(text, at):
                stretches.update((start, at) for start in range(max(first, at - _LONGEST), at - 1))
            if text[at] in starts and family_name_length(text[at + 1 : at + 4]) and _joins_what_follows(text, at):
                stretches.update((at + 1, end) for end in range(at + 1 + _SHORTEST, min(last, at + 1 + _LONGEST) + 1))
        for start, end in stretches:
            if not (text[start].isspace() or text[end - 1].isspace()) and is_part_of_a_longer_name(text, start, end):
                yield text[start:end]


def end_of_given_name(text: str, at: int) -> int:
    """For a family name that ends here: where the given name after it ends, or `at` if there is none."""
    if not (found := _KANJI_AFTER.match(text, at)):
        return at
    title = _title().search(text, found.start(1), found.end() + 3)
    is_titled = title is not None and title.start() <= found.end()
    given = text[found.start(1) : title.start()] if title and is_titled else found[1]
    if not 0 < len(given) <= _LONGEST_GIVEN_NAME or given in lexicon.listed("not_given_names"):
        return at
    is_addressed = title and is_titled and title[0] in ("さん", "氏", "様", "くん", "君", "容疑者", "被告")
    return found.start(1) + len(given) if is_addressed or given[-1] in lexicon.listed("given_name_endings") else at


def _ends_a_given_name(text: str, at: int) -> bool:
    """Whether the kanji here belongs to the name before it. The 代 of 代表 does not."""
    if text[at : at + 1] not in lexicon.listed("given_name_endings"):
        return False
    if text.startswith(_TWO_KANJI_ENDINGS, at) or text[at] == "郎" or _title().match(text, at + 1):
        return not _title().match(text, at)
    if _IS_KANJI(text, at + 1):
        return False
    # Any other hiragana makes a verb or an adjective of it, as in 行った.
    after = text[at + 1 : at + 2]
    return after in _PARTICLES or not "ぁ" <= after <= "ゖ"


def _joins_what_follows(text: str, at: int) -> bool:
    """Whether the kanji here begins the family name after it. The 師 of 医師 does not."""
    if at < 0 or text[at] not in _family_name_starts():
        return False
    if at == 0 or not (_IS_KANJI(text, at - 1) or text[at - 1].isdigit()):
        return True
    return text.endswith(_titles(), 0, at)


@cache
def _family_name_starts() -> frozenset[str]:
    return frozenset(name[0] for name in lexicon.japanese_family_names() if len(name) > 1) - lexicon.listed(
        "name_prefixes"
    )


@cache
def _titles() -> tuple[str, ...]:
    return tuple(sorted(lexicon.listed("japanese_titles"), key=len, reverse=True))


@cache
def _title() -> re.Pattern[str]:
    return re.compile(f"[元前]?(?:{'|'.join(_titles())})")
