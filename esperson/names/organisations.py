"""Compares the names of companies, shops, places and other things, in Latin letters."""

from functools import cache

from rapidfuzz.distance import Prefix

from esperson.names import lexicon
from esperson.names.parsing import Name
from esperson.names.romanisation import Origin, are_romanisations, origin_of
from esperson.names.spelling import are_close, differ_in_umlauts, is_swap_or_double
from esperson.names.verdicts import UNRELATED, Comparison, Relation, conflict
from esperson.names.words import MINOR_WORDS, Words, acronyms, is_cyrillic, rejoined

# One company is called by any of these, or by none.
_FILLERS = frozenset({"company", "corporation", "group", "holdings", "international"})
# Tarn Company may be short for Tarn Shipping, but Tarn Holdings is its parent.
_MERE_FILLERS = frozenset({"company", "corporation"})
_OF_A_PLACE = ("an", "ese", "ish", "i")


def compare_things(written: Name, listed: Name) -> Comparison:
    ours = standard_words(rejoined(written.words, listed.words))
    theirs = standard_words(rejoined(listed.words, written.words))
    if ours == theirs:
        return Comparison(Relation.VARIANT, "another way to write it")
    if any(len(a.words) == 1 and a.words[0] in acronyms(b.words) for a, b in ((written, listed), (listed, written))):
        return Comparison(Relation.ACRONYM, "its initials")
    if written.text.endswith(".") and _is_clipped(written.words, listed.words):
        return Comparison(Relation.VARIANT, "an abbreviation")
    ours, slips = _respelt_as(ours, theirs, from_cyrillic=is_cyrillic(written.text + listed.text))
    extra, missing = ([word for word in a if word not in b] for a, b in ((ours, theirs), (theirs, ours)))
    shared = [word for word in ours if word in theirs]
    if not extra and not missing:
        return _same_words(written, listed, slips, in_order=ours == theirs)
    if len(ours) == len(theirs) == 1 and _is_adjective_of(ours[0], theirs[0]):
        return Comparison(Relation.LOOSE, "a word made from it", Prefix.normalized_similarity(ours[0], theirs[0]))
    share = len("".join(shared)) / max(len("".join(ours)), len("".join(theirs)))
    if not extra:
        if slips and len(ours) == 1:
            return UNRELATED
        at = Relation.BEGINNING if ours[0] == theirs[0] else Relation.ENDING if ours[-1] == theirs[-1] else None
        return Comparison(at or Relation.INSIDE, "part of the name", share)
    return _with_other_words(extra, missing, share) if any(map(is_distinctive, shared)) else UNRELATED


def standard_words(words: Words) -> Words:
    """Numbers in digits, short forms in full, plurals in the singular, and no minor words."""
    if "united" in words:
        words = tuple(" ".join(words).replace("united states", "us").replace("united kingdom", "uk").split())
    standard = tuple(_standard().get(word) or _singular(word) for word in words if word not in MINOR_WORDS)
    return standard or words


def is_distinctive(word: str) -> bool:
    """Whether sharing it says anything of two names."""
    return word not in lexicon.listed("generic_words") and not _what_it_marks(word)


def _same_words(written: Name, listed: Name, slips: int, *, in_order: bool) -> Comparison:
    if slips:
        return Comparison(Relation.MISSPELT, "a slip in the spelling", 1 - slips / len("".join(listed.words)))
    if not in_order and ("of" in written.words) != ("of" in listed.words):
        return Comparison(Relation.LOOSE, "the same words in another order", 0.8)
    return Comparison(Relation.VARIANT, "another way to write it")


def _with_other_words(extra: list[str], missing: list[str], share: float) -> Comparison:
    """For names that share a distinctive word, when the written one has more."""
    for word in extra:
        if what := _what_it_marks(word):
            return conflict(what, word, next((each for each in missing if _what_it_marks(each) == what), "none"))
    if not missing:
        return Comparison(Relation.LONGER, "more words than are listed", share)
    if _FILLERS.issuperset(extra):
        return Comparison(Relation.LOOSE, "part of the name", share)
    if _MERE_FILLERS.issuperset(missing):
        return Comparison(Relation.LONGER, "more words than are listed", share)
    return conflict("word", " ".join(extra), " ".join(missing))


def _what_it_marks(word: str) -> str:
    """Siblings differ in just such a word."""
    if word in lexicon.listed("directions"):
        return "direction"
    return "number" if word.isdigit() else "letter" if len(word) == 1 else ""


def _respelt_as(ours: Words, theirs: Words, *, from_cyrillic: bool) -> tuple[Words, int]:
    """Our words in their spelling where the two are one word, and how many of those were slips."""
    unmatched = [word for word in theirs if word not in ours]
    origin: Origin | None = "slavic" if from_cyrillic else origin_of(ours) or origin_of(theirs)
    respelt, slips = [], 0
    for word in ours:
        for other in unmatched if word not in theirs else ():
            is_same = differ_in_umlauts(word, other)
            if not is_same and origin and are_romanisations(word, other, origin):
                is_same = (
                    from_cyrillic or origin == "japanese" or not (lexicon.is_word(word) and lexicon.is_word(other))
                )
            if is_same or _is_slip(word, other):
                slips, word = slips + (not is_same), other
                break
        respelt.append(word)
    return tuple(respelt), slips


def _is_slip(written: str, listed: str) -> bool:
    if not (written.isalpha() and listed.isalpha()):
        return False
    if not (are_close(written, listed) or are_close(written, f"{listed}s")):
        return False
    # ABC and ABD are two companies.
    if max(len(written), len(listed)) <= 3:
        return False
    if not lexicon.is_real_name(written, "family", beside=listed):
        return True
    return is_swap_or_double(written, listed) and not lexicon.is_real_name(listed, "family", beside=written)


def _is_clipped(written: Words, listed: Words) -> bool:
    return len(written) == len(listed) and len(written[-1]) > 2 and all(map(str.startswith, listed, written))


def _is_adjective_of(written: str, listed: str) -> bool:
    """As Brazilian is of Brazil."""
    return written.endswith(_OF_A_PLACE) and Prefix.similarity(written, listed) >= max(
        4, len(listed) - 1, len(written) - 3
    )


def _singular(word: str) -> str:
    return word[:-1] if len(word) > 3 and word[-1] == "s" else word


@cache
def _standard() -> dict[str, str]:
    return {
        **lexicon.first_of_line("numbers"),
        **lexicon.first_of_line("generic_words"),
        **lexicon.first_of_line("abbreviations"),
    }
