"""A person's name's other forms. Searches for pages and for records are both made from these."""

from esperson.names.parsing import Name
from esperson.names.personal import PARTICLES
from esperson.names.romanisation import origin_of, romanised_key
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
