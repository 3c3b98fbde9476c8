"""The one comparison of two names, for search, grouping and linking."""

from functools import lru_cache

from esperson.names import lexicon
from esperson.names.japanese import compare_japanese_people, compare_japanese_things
from esperson.names.organisations import compare_things, is_distinctive
from esperson.names.parsing import Name, bracketed, parse_name
from esperson.names.people import compare_people
from esperson.names.romanisation import is_pinyin, origin_of
from esperson.names.scripts import compare_across_scripts
from esperson.names.verdicts import SAME, UNRELATED, Comparison, Relation, conflict

_MOST_WORDS_OF_A_PERSON = 6
_NOT_IN_PERSONAL_NAMES = frozenset({"of", "the", "and", "for", "in", "at", "on", "to"})
_NOT_PERSONAL_ENDINGS = tuple("店屋亭館社寺院宮駅校園堂軒苑所局会党軍家城山川橋町村市区県")


def compare(written: Name, listed: Name) -> Comparison:
    """Whether a name as a text has it can be the one that is listed or searched for, or any of its aliases."""
    found = _compare(written, listed)
    if listed.aliases and found.relation is not Relation.SAME:
        return min(found, *(_compare(written, alias) for alias in listed.aliases), key=lambda each: each.distance)
    return found


def are_in_conflict(one: Name, other: Name) -> bool:
    """Whether two names from texts cannot be one bearer's."""
    return compare(one, other).conflicts and compare(other, one).conflicts


def may_be_personal(name: Name) -> bool:
    """Whether a name in Latin letters has the shape of a person's full name."""
    if name.kind or not name.given:
        return name.kind == "person" and bool(name.given)
    words = (*name.given, *name.middle, *name.family)
    if len(words) > _MOST_WORDS_OF_A_PERSON or not _NOT_IN_PERSONAL_NAMES.isdisjoint(words):
        return False
    # Kanye West and Ann North are people, but North Bank is not.
    generic = lexicon.listed("generic_words")
    return all(word.isalpha() for word in words) and generic.isdisjoint((*words[1:], *name.words[1:]))


def looks_personal(name: Name) -> bool:
    """Whether a name of no known kind is likely to be a person's."""
    if name.kind or not name.given:
        return name.kind == "person"
    if name.japanese:
        is_known = name.family[0] in lexicon.japanese_family_names() and len(name.given[0]) <= 3
        return is_known and not name.given[0].endswith(_NOT_PERSONAL_ENDINGS)
    if not may_be_personal(name):
        return False
    words = (*name.given, *name.middle, *name.family)
    return (
        len(words[0]) == 1
        or name.generation in ("jr", "sr")
        or lexicon.is_given_name(words[0])
        or (len(words) == 2 and lexicon.is_western_family_name(words[0]) and lexicon.is_given_name(words[1]))
        or origin_of(words) is not None
        or all(map(is_pinyin, words))
    )


@lru_cache(maxsize=1 << 16)
def _compare(written: Name, listed: Name) -> Comparison:
    if not written.words or not listed.words:
        return UNRELATED
    kinds = {written.kind, listed.kind}
    if len(kinds - {None}) == 2 and written.text.lower() not in listed.text.lower():
        near = not set(written.words).isdisjoint(listed.words)
        return Comparison(Relation.CONFLICT, "a person against a company", 0.0) if near else UNRELATED
    if differing := _differing_brackets(written, listed):
        return differing
    if written.words == listed.words and written.generation == listed.generation:
        return SAME
    are_people = "organisation" not in kinds and (
        "person" in kinds or looks_personal(listed) or looks_personal(written)
    )
    found = _compare_people(written, listed) if are_people else _compare_things(written, listed)
    if found.conflicts and are_people and "person" not in kinds:
        found = _as_things_after_all(written, listed, found)
    if found.conflicts and (written.japanese or listed.japanese):
        return min(
            found, compare_across_scripts(written, listed, are_people=are_people), key=lambda each: each.distance
        )
    return found


def _differing_brackets(written: Name, listed: Name) -> Comparison | None:
    """Tarn (UK) Ltd is not Tarn (US) Ltd. Brackets in kana after Latin letters only say how to read them."""
    if written.words != listed.words or not (ours := bracketed(written.text)) or not (theirs := bracketed(listed.text)):
        return None
    one, other = parse_name(ours[-1]), parse_name(theirs[-1])
    if one.japanese != other.japanese or one.japanese > written.japanese or {ours[-1], theirs[-1]} & set("株有同"):
        return None
    return conflict("name in brackets", one.text, other.text) if compare(one, other).conflicts else None


def _as_things_after_all(written: Name, listed: Name, as_people: Comparison) -> Comparison:
    """Sago Mine and Manchester City F.C. only look like people."""
    found = _compare_things(written, listed)
    if as_people.relation is Relation.UNRELATED:
        return found
    is_named = any(lexicon.is_given_name(name.words[0]) for name in (written, listed)) or written.japanese
    starts_alike = written.words[:2] == listed.words[:2] and len(written.words) != len(listed.words)
    return found if starts_alike and not is_named else as_people


def _compare_people(written: Name, listed: Name) -> Comparison:
    if written.japanese != listed.japanese:
        return UNRELATED
    if written.japanese:
        written, listed = parse_name(written.text, "person"), parse_name(listed.text, "person")
        found = compare_japanese_people(written, listed)
    else:
        found = compare_people(written, listed)
    ours, theirs = written.generation, listed.generation
    if found.conflicts or ours == theirs:
        return found
    if ours and theirs and {ours, theirs} != {"jr", "ii"}:
        return Comparison(Relation.CONFLICT, f"another generation: {_shown(ours)}, not {_shown(theirs)}", 0.0)
    return Comparison(Relation.VARIANT, "a generation on one side only") if found.relation is Relation.SAME else found


def _compare_things(written: Name, listed: Name) -> Comparison:
    if "".join(written.words) == "".join(listed.words):
        return SAME
    if written.japanese or listed.japanese:
        return compare_japanese_things(written, listed)
    found = compare_things(written, listed)
    if found.relation is Relation.LONGER and listed.kind == "organisation" and looks_personal(written):
        return Comparison(Relation.CONFLICT, "a person against a company", 0.0)
    if found.relation is Relation.LONGER and len(listed.words) == 1 and "," not in written.text:
        extra = [word for word in written.words if word not in listed.words]
        if all(is_distinctive(word) and not lexicon.is_plain_word(word) for word in extra):
            return conflict("name", written.text, listed.text)
    return found


def _shown(generation: str) -> str:
    return f"{generation.title()}." if generation in ("jr", "sr") else generation.upper()
