"""A person's name's other forms. Searches for pages and for records are both made from these."""

from functools import lru_cache

from esperson.names import lexicon
from esperson.names.parsing import Name
from esperson.names.personal import PARTICLES, PATRONYMIC_ENDINGS
from esperson.names.romanisation import is_pinyin_syllable, origin_of, romanised_key
from esperson.names.spelling import is_nickname
from esperson.names.words import Words

ROMANISED = "~"


def given_names(name: Name) -> Words:
    """As written, and the name that someone such as F. Scott Fitzgerald goes by."""
    given = "".join(name.given)
    goes_by = name.middle[:1] if len(given) == 1 and name.middle and len(name.middle[0]) > 1 else ()
    return (given, *goes_by)


def surnames(name: Name) -> Words:
    """Each word that the name may end with: the last, the whole family name joined, and the first of two surnames."""
    later = [word for word in (*name.middle, *name.family) if word not in PARTICLES and len(word) > 1]
    return tuple(dict.fromkeys((name.family[-1], "".join(name.family), *later[-2:])))


def romanised_words(name: Name) -> Words:
    """A key for the given name and then for each surname, if the name is romanised from another script."""
    if not (origin := origin_of((*name.given, *name.middle, *name.family))):
        return ()
    return tuple(ROMANISED + romanised_key(word, origin) for word in ("".join(name.given), *surnames(name)))


def usual_surnames(name: Name) -> Words:
    """What someone is called by: the family name, with its particles or without, or the first of two surnames."""
    if not name.family:
        return name.words[-1:]
    own = [word for word in name.family if word not in PARTICLES] or list(name.family)
    found = ["".join(name.family), own[0] if len(own) > 1 else own[-1]]
    if len(own) == 1 and name.middle and len(first := name.middle[-1]) > 2 and _is_first_surname(first):
        found.append(first)
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=1 << 12)
def short_forms(given: str) -> frozenset[str]:
    """Bill and Billy for William, and William and Billy for Bill."""
    direct = lexicon.nicknames(given)
    cousins = (other for full in direct for other in lexicon.nicknames(full) if is_nickname(given, other))
    return direct.union(cousins) - {given}


def _is_first_surname(word: str) -> bool:
    """Rather than a middle name or a patronymic."""
    return not lexicon.is_given_name(word) and not word.endswith(PATRONYMIC_ENDINGS) and not is_pinyin_syllable(word)
