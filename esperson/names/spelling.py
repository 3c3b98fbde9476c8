"""Whether two words of names are one word: respelt, shortened or mistyped."""

import re
from functools import lru_cache

from rapidfuzz.distance import OSA

from esperson.names import lexicon
from esperson.names.lexicon import Role
from esperson.names.romanisation import Origin, are_romanisations, is_pinyin, is_romaji
from esperson.names.verdicts import Relation
from esperson.names.words import without_umlauts

_SHORTEST_WITH_A_SLIP = 3
_TWO_SLIPS_FROM = 9
_NO_UMLAUT = re.compile(r"[aeq]ue|[au]el$")
# With these, a name is the other sex's or a child's: Ivanov and Ivanova, Petrovich and Petrovna.
_ENDINGS_OF_KIN = (("v", "va"), ("in", "ina"), ("ski", "ska"), ("sky", "ska"), ("vich", "vna"), ("son", "sen"))


@lru_cache(maxsize=1 << 16)
def word_relation(written: str, listed: str, role: Role, origin: Origin | None) -> Relation | None:
    """How two words of people's names are one, or None if they are two names."""
    if written == listed or differ_in_umlauts(written, listed):
        return Relation.SAME
    if len(written) == 1 or len(listed) == 1:
        return Relation.INITIALS if role == "given" and _is_initial(*sorted((written, listed), key=len)) else None
    if _is_respelt(written, listed, origin):
        return Relation.VARIANT
    if role == "given" and is_nickname(written, listed):
        return Relation.NICKNAME
    if are_close(written, listed) and _is_slip(written, listed, role, origin):
        return Relation.MISSPELT
    return None


def differ_in_umlauts(one: str, other: str) -> bool:
    """Mueller is Müller, but Joe is not Jo, nor Manuel Manul, nor Bauer Baur."""
    short, long = sorted((one, other), key=len)
    return len(long) > 4 and without_umlauts(long[:-1]) + long[-1] == short and not _NO_UMLAUT.search(long)


def are_close(one: str, other: str) -> bool:
    """Within one slip of the fingers, or two in a long word."""
    longer = max(len(one), len(other))
    most = 2 if min(len(one), len(other)) >= _TWO_SLIPS_FROM and one[0] == other[0] else 1
    return longer >= _SHORTEST_WITH_A_SLIP and OSA.distance(one, other, score_cutoff=most) <= most


def is_swap_or_double(one: str, other: str) -> bool:
    """The slips that seldom make another name: two letters swapped, and one doubled."""
    if len(one) == len(other):
        return sorted(one) == sorted(other)
    short, long = sorted((one, other), key=len)
    return any(long[at] == long[at + 1] and long[:at] + long[at + 1 :] == short for at in range(len(short)))


def _is_usual_slip(written: str, listed: str) -> bool:
    """A corpus has Wiliams as a slip for Williams, but Garris and Millen as names beside Harris and Miller."""
    is_dropped = len(written) < len(listed) and (written[0], written[-1]) == (listed[0], listed[-1])
    return is_dropped or is_swap_or_double(written, listed)


def _swaps_vowels(one: str, other: str) -> bool:
    """Micheal and Shiela are in lists of names, but are far more often slips."""
    return len(one) == len(other) and all(a == b or {a, b} <= set("aei") for a, b in zip(one, other, strict=True))


def _is_initial(letter: str, name: str) -> bool:
    """Bill signs as W."""
    return letter in (name[0], lexicon.first_of_line("other_initials").get(name))


def _is_respelt(written: str, listed: str, origin: Origin | None) -> bool:
    if written.removeprefix("mac") == listed.removeprefix("mc") or written.removeprefix("mc") == listed.removeprefix(
        "mac"
    ):
        return written[0] == listed[0] == "m"
    if origin is None:
        return False
    if origin == "arabic":
        bare = [word[2:] if word[:2] in ("al", "el") and len(word) > 5 else word for word in (written, listed)]
        if are_romanisations(bare[0], listed, origin) or are_romanisations(written, bare[1], origin):
            return True
    if not are_romanisations(written, listed, origin):
        return False
    if origin != "japanese":
        return True
    are_english = {written, listed} <= lexicon.english_given_names() and bool(lexicon.nicknames(written))
    return not (are_english or lexicon.is_western_family_name(written) or lexicon.is_western_family_name(listed))


def is_nickname(one: str, other: str) -> bool:
    if other in lexicon.nicknames(one):
        return True
    if (one[:2] == other[:2] or one[1:] == other[1:]) and _share_a_full_name(one, other):
        return True
    short, long = sorted((one, other), key=len)
    return (
        len(short) >= 3
        and len(long) - len(short) >= 3
        and long.startswith(short)
        and long in lexicon.english_given_names()
        and not lexicon.nicknames(long)
        and all(len(each) > len(short) for each in lexicon.nicknames(short))
        and not lexicon.differ_in_gender(short, long)
    )


def _share_a_full_name(one: str, other: str) -> bool:
    """As Bill and Billy do. Eric and Erik, or Jon and John, are two names."""
    short, long = sorted((one, other), key=len)
    is_pet_form = long.startswith(short[:-1]) and long.endswith(("y", "ie")) and len(short) < len(long)
    rhymes = one[1:] == other[1:] and len(one) <= 4
    shared = lexicon.nicknames(one) & lexicon.nicknames(other)
    return (is_pet_form or rhymes) and any(len(full) > len(long) for full in shared)


def _is_western(word: str) -> bool:
    """Any syllables of pinyin or romaji may be a name. But Mike and Bauer only happen to look like them."""
    return len(word) > 2 and (lexicon.is_western_given_name(word) or lexicon.is_western_family_name(word))


def _is_slip(written: str, listed: str, role: Role, origin: Origin | None) -> bool:
    """A slip is a spelling that is not itself a name."""
    short, long = sorted((written, listed), key=len)
    for one, other in _ENDINGS_OF_KIN:
        if any(a.endswith(one) and b == a.removesuffix(one) + other for a, b in ((short, long), (long, short))):
            return False
    if is_pinyin(written) and is_pinyin(listed) and not _is_western(listed):
        return False
    is_plain_slip = len(short) > _SHORTEST_WITH_A_SLIP + 1 and is_swap_or_double(written, listed)
    if origin == "japanese" and is_romaji(written) and not _is_western(listed) and not is_plain_slip:
        return False
    if origin and written in lexicon.first_of_line("arabic_names"):
        return False
    if role == "given" and is_plain_slip and _swaps_vowels(written, listed):
        return True
    if not lexicon.is_real_name(written, role, beside=listed):
        return _is_usual_slip(written, listed) or not lexicon.is_attested(written, role)
    # Tables have slips too. But what a table lists is more often a rare name, so only the plainest slips pass.
    return is_swap_or_double(written, listed) and not lexicon.is_real_name(listed, role, beside=written)
