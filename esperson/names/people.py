"""Compares two people's names in Latin letters."""

from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import OSA

from esperson.names import lexicon
from esperson.names.parsing import Name
from esperson.names.personal import PARTICLES, PATRONYMIC_ENDINGS
from esperson.names.romanisation import Origin, is_pinyin_syllable, origin_of
from esperson.names.spelling import word_relation
from esperson.names.verdicts import SAME, UNRELATED, Comparison, Relation, conflict
from esperson.names.words import Words, is_cyrillic, rejoined

_REASONS = {
    Relation.NICKNAME: "a short form of the given name",
    Relation.VARIANT: "another spelling",
    Relation.INITIALS: "initials",
    Relation.MISSPELT: "a slip in the spelling",
}


class _Reading(NamedTuple):
    """A name's words, the given name first. The last `surnames` are known to be the family name."""

    words: Words
    surnames: int = 1


def compare_people(written: Name, listed: Name) -> Comparison:
    ours, theirs = _reading(written, listed), _reading(listed, written)
    if not ours.words or not theirs.words:
        return UNRELATED
    if ours.words != theirs.words and "".join(ours.words) == "".join(theirs.words):
        return Comparison(Relation.VARIANT, "the same letters, spaced differently")
    origin = _origin(written, listed)
    if len(ours.words) == 1 or len(theirs.words) == 1:
        return _compare_one_word(ours, theirs, origin)
    straight = _compare_in_order(ours, theirs, origin)
    if straight.relation is Relation.MISSPELT and (_is_in_syllables(listed) or _are_chinese(ours, theirs)):
        return conflict("name", " ".join(ours.words), " ".join(theirs.words))
    if not straight.conflicts:
        return straight
    for one, other in _turned(ours, theirs, written, listed):
        if not (turned := _compare_in_order(one, other, origin, is_turned=True)).conflicts:
            if reads_both_ways(ours.words) and reads_both_ways(theirs.words) and not _is_in_syllables(listed):
                return conflict("order of names", " ".join(ours.words), " ".join(theirs.words))
            if turned.relation is Relation.SAME:
                return Comparison(Relation.VARIANT, "the family name first")
            return turned
    return _compare_endings(written, listed) or straight


def _compare_endings(written: Name, listed: Name) -> Comparison | None:
    """Van Gogh is a family name alone, and Frenchman Laurent Fignon is a name with a word before it."""
    ours, theirs = ((*name.given, *name.middle, *name.family) for name in (written, listed))
    short, long = sorted((ours, theirs), key=len)
    if len(short) == len(long) or long[-len(short) :] != short:
        return None
    share = len("".join(short)) / len("".join(long))
    if short is ours:
        is_family_name = len(short) <= len(listed.family) or not lexicon.is_given_name(short[0])
        is_inside_given = len(long) - len(short) < len(listed.given) or is_pinyin_syllable(short[0])
        fits = is_family_name and len(short[0]) > 1 and (short[0] in PARTICLES or not is_inside_given)
        return Comparison(Relation.ENDING, "only the family name", share) if fits else None
    before = long[: -len(short)]
    if len(written.given) == 1 and all(len(word) > 3 and lexicon.is_plain_word(word) for word in before):
        return Comparison(Relation.LONGER, "the name with other words before it", share)
    return None


def _is_in_syllables(name: Name) -> bool:
    """As Kim Min-jun and Nguyen Van An are."""
    words = (*name.given, *name.middle, *name.family)
    families = lexicon.listed("syllabic_family_names")
    is_short = len(words) > 2 and all(1 < len(word) <= 6 for word in words)
    return is_short and (words[0] in families or words[-1] in families) and not name.generation


def _are_chinese(*readings: _Reading) -> bool:
    """Li Na and Li Nan are, though Nan is an English name too."""
    return all(is_pinyin_syllable(word) for reading in readings for word in reading.words)


def _reading(name: Name, other: Name) -> _Reading:
    """Without particles, and with words joined as the other name joins them."""
    theirs = ("".join(other.given), *other.middle, *other.family)
    given: Words = ("".join(name.given),) if name.given else ()
    if len(name.given) > 1 and (*other.given, *other.middle)[: len(name.given)] == name.given:
        given = name.given
    if len(other.given) > 1 and (*name.given, *name.middle)[: len(other.given)] == other.given != name.given:
        theirs = (*other.middle, *other.family)
    words = rejoined((*given, *name.middle, *name.family), theirs)
    first = 1 if given else 0
    kept = (word for at, word in enumerate(words) if at < first or at == len(words) - 1 or not _is_particle(word, name))
    return _Reading(
        tuple("st" if word == "saint" else word for word in kept),
        max(1, sum(word not in PARTICLES for word in name.family)),
    )


def _is_particle(word: str, name: Name) -> bool:
    if word == "van" and _is_in_syllables(name):
        return False
    return word in PARTICLES and (len(word) > 1 or (len(name.middle) > 1 and word == "y"))


def _origin(written: Name, listed: Name) -> Origin | None:
    if is_cyrillic(written.text + listed.text):
        return "slavic"
    one, other = (origin_of((*name.given, *name.middle, *name.family)) for name in (written, listed))
    if one == other:
        return one
    return next((origin for origin in (one, other) if origin and origin != "japanese"), None)


def _turned(ours: _Reading, theirs: _Reading, written: Name, listed: Name) -> Iterator[tuple[_Reading, _Reading]]:
    """With the family name taken from the front of one name or the other."""
    if not written.ordered or len(written.given[0]) > 1:
        yield from ((each, theirs) for each in _family_name_last(ours, theirs))
    if not listed.ordered:
        yield from ((ours, each) for each in _family_name_last(theirs, ours))


def _family_name_last(reading: _Reading, other: _Reading) -> Iterator[_Reading]:
    for cut in {1, min(other.surnames, len(reading.words) - 1)}:
        if len(reading.words[cut - 1]) > 1 and len(reading.words[cut]) > 1:
            yield _Reading(rejoined(reading.words[cut:], other.words) + reading.words[:cut], cut)


def reads_both_ways(words: Words) -> bool:
    """As Lewis Graham and Graham Lewis do."""
    ends = words[0], words[-1]
    if any(map(is_pinyin_syllable, ends)) and not all(word in lexicon.english_given_names() for word in ends):
        return False
    return all(map(lexicon.is_western_given_name, ends)) and not all(map(is_pinyin_syllable, ends))


def _compare_one_word(ours: _Reading, theirs: _Reading, origin: Origin | None) -> Comparison:
    if len(ours.words) > 1:
        share = len(theirs.words[0]) / len("".join(ours.words))
        if any(word_relation(word, theirs.words[0], "family", origin) is Relation.SAME for word in ours.words[1:]):
            return Comparison(Relation.LONGER, "only the family name is listed", share)
        if ours.words[0] == theirs.words[0]:
            return Comparison(Relation.CONFLICT, "only a given name is shared", 0.0)
        return UNRELATED
    word = ours.words[0]
    if len(theirs.words) == 1:
        relation = word_relation(word, theirs.words[0], "family", origin)
        return _described({relation}, ours, theirs) if relation else UNRELATED
    share = min(1.0, len(word) / len("".join(theirs.words)))
    for at in (-1, 0, *range(1, len(theirs.words) - 1)):
        if word_relation(word, theirs.words[at], "family", origin) in (Relation.SAME, Relation.VARIANT):
            if at == 0:
                return Comparison(Relation.BEGINNING, "only the given name", share)
            is_surname = at == -1 or at >= len(theirs.words) - theirs.surnames
            return Comparison(Relation.ENDING if is_surname else Relation.INSIDE, "only one word of the name", share)
    return UNRELATED


def _compare_in_order(
    ours: _Reading, theirs: _Reading, origin: Origin | None, *, is_turned: bool = False
) -> Comparison:
    if ours.words == theirs.words:
        return SAME
    one, other = _without_second_surname(ours, theirs, origin), _without_second_surname(theirs, ours, origin)
    if is_turned and ours.surnames == theirs.surnames == 1:
        # Or else Peter John Smith would be John Smith, with a second surname Peter.
        one, other = ours.words, theirs.words
    elif len(one) < len(ours.words):
        other = theirs.words
    one, other = _without_unused_first_name(one, other), _without_unused_first_name(other, one)
    given = word_relation(one[0], other[0], "given", origin)
    family = word_relation(one[-1], other[-1], "family", origin)
    if not family:
        is_near = given is Relation.SAME or (given and OSA.distance(one[-1], other[-1]) <= 2)
        return conflict("family name", one[-1], other[-1]) if is_near else UNRELATED
    if not given:
        return conflict("given name", one[0], other[0])
    middles = _aligned(one[1:-1], other[1:-1], origin)
    if middles is None:
        what = "patronymic" if other[1].endswith(PATRONYMIC_ENDINGS) else "middle name"
        return conflict(what, " ".join(one[1:-1]), " ".join(other[1:-1]))
    # Everyone shortens middle names to initials.
    relations = {given, family, *(Relation.VARIANT if each is Relation.INITIALS else each for each in middles)}
    if family is Relation.MISSPELT and given in (Relation.INITIALS, Relation.MISSPELT):
        return conflict("family name", one[-1], other[-1])
    if relations == {Relation.SAME} and len(ours.words) != len(theirs.words):
        return Comparison(Relation.VARIANT, "a middle name or second surname on one side only")
    return _described(relations, ours, theirs)


def _without_second_surname(reading: _Reading, other: _Reading, origin: Origin | None) -> Words:
    """Ernesto Montalvo Berrio is mostly called Ernesto Montalvo."""
    words = reading.words
    if len(words) < 3 or words[-1] in other.words or word_relation(words[-1], other.words[-1], "family", origin):
        return words
    if not word_relation(other.words[-1], words[-2], "family", origin) or len(other.words) >= len(words):
        return words
    if reading.surnames == 1 and (lexicon.is_given_name(words[-2]) and not lexicon.is_western_family_name(words[-2])):
        return words
    is_one_name = is_pinyin_syllable(words[-2]) and is_pinyin_syllable(words[-1])
    return words if is_one_name or words[-1] in lexicon.listed("generic_words") else words[:-1]


def _without_unused_first_name(words: Words, other: Words) -> Words:
    """F. Scott Fitzgerald goes by Scott."""
    return words[1:] if len(words) > 2 and len(words[0]) == 1 and len(words[1]) > 1 and words[1] == other[0] else words


def _aligned(ours: Words, theirs: Words, origin: Origin | None) -> list[Relation] | None:
    """How each middle name on the side with fewer meets one on the other, in order. None if one meets none."""
    is_fewer = len(ours) <= len(theirs)
    rest, found = iter(theirs if is_fewer else ours), []
    for word in ours if is_fewer else theirs:
        pairs = ((word, each) if is_fewer else (each, word) for each in rest)
        if not (relation := next(filter(None, (word_relation(*pair, "given", origin) for pair in pairs)), None)):
            return None
        found.append(relation)
    return found


def _described(relations: set[Relation], ours: _Reading, theirs: _Reading) -> Comparison:
    furthest = max(relations, key=lambda relation: relation.value)
    if furthest is Relation.SAME:
        return SAME
    if furthest is not Relation.MISSPELT:
        return Comparison(furthest, _REASONS[furthest])
    length = max(len("".join(ours.words)), len("".join(theirs.words)))
    return Comparison(furthest, _REASONS[furthest], 1 - 1 / length)
