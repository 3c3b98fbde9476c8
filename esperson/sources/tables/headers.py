"""What one header means, from the words that people and programs usually write."""

import re
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from esperson.text import word_lists
from esperson.text.folding import tokens

KEY_ROLES = ("phone", "email", "url")
MANY_COLUMNS = frozenset(("aliases", "reading", *KEY_ROLES))
ROLES = (
    *("id", "name", "first_name", "middle_name", "last_name", "suffix", "organisation", "aliases"),
    *("reading", "first_reading", "last_reading", "description", *KEY_ROLES, "parent", "context"),
)
# How a header came by its role, surest first.
PLAIN, OF_SUBJECT, SUBJECT_ALONE, OF_FIRM, GUESSED = range(5)

_COUNTER = re.compile(r"(?<=\D)\d{1,2}(?!\d)")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_KEY_LABELS = ("type", "label", "displayname", "の種類", "表示名")
_NOTE = re.compile(r"([^(（\[]{1,60})[(（\[]([^()（）]{1,60})[)）\]]\W*")
_GOOGLE_LABEL = re.compile(r"(?:address|organization)\d(?:type|label)")
_RANKS = 100
_LONGEST_HEADER = 200


class Meaning(NamedTuple):
    """The least wins among the headers of one role. `owner` is whose name or id it is, such as "client"."""

    role: str
    tier: int = PLAIN
    rank: int = 0
    owner: str = ""


def plain(header: str) -> str:
    """A header in any case, width, spacing and kana script."""
    return "".join(tokens(header[:_LONGEST_HEADER].replace("#", " no").replace("(s)", ""))) or header.strip()


@lru_cache(maxsize=4096)
def meaning_of(header: str) -> Meaning | None:
    """The role "label" is for a column that only says what sort of phone or address stands beside it."""
    if header.count("(") != header.count(")"):
        return None  # it was split at the wrong delimiter
    known, written = _known(), plain(header)
    if found := known.get(written):
        return found
    # "Phone 2", "E-mail 1 - Value" and "Organization 1 - Name" are numbered, but "Name 2" is another name.
    unnumbered = _COUNTER.sub("", written)
    found = known.get(unnumbered)
    if found and (found.role in MANY_COLUMNS or (found.role == "organisation" and found.owner)):
        return found
    for subject in filter(written.startswith, _lists()["subject"]):
        if (found := known.get(unnumbered.removeprefix(subject))) and found.role in KEY_ROLES:
            return found
    if _GOOGLE_LABEL.fullmatch(written) or any(
        known.get(unnumbered.removesuffix(label), Meaning("")).role in KEY_ROLES for label in _KEY_LABELS
    ):
        return Meaning("label")
    # A note in brackets, as in "Name (Last, First)" and 氏名（漢字）, unless it names somebody else.
    if (note := _NOTE.fullmatch(header)) and not set(tokens(note[2])) & set(_lists()["other"]):
        found = meaning_of(note[1])
        return found and found._replace(rank=found.rank + _RANKS)
    return _guessed(header)


def _guessed(header: str) -> Meaning | None:
    """As "Tenant Name" is, where nobody has listed tenants."""
    words = [word.lower() for word in _WORD.findall(header[:_LONGEST_HEADER].replace("#", " no"))]
    lists = _lists()
    if not 0 < len(words) <= 4 or not header.isascii() or any(word in lists["other"] for word in words):
        return None
    for cut in range(1, len(words)):
        owner, found = "".join(words[:cut]), _known().get("".join(words[cut:]))
        if found and found.role.endswith("name") and words[-1].endswith(("name", "names")):
            return Meaning(found.role, GUESSED, found.rank, owner)
    if words[:2] == ["name", "of"]:
        return Meaning("name", GUESSED, 0, "".join(words[2:]))
    # "No" alone counts the rows, and changes when they are sorted.
    if words[-1] in lists["number"] and words not in (["no"], ["nr"], ["num"], ["number"]):
        return Meaning("id", GUESSED, 0, "".join(words[:-1]))
    return None


@cache
def _lists() -> dict[str, list[str]]:
    return {role: list(map(plain, headers)) for role, *headers in word_lists.rows(__package__, "headers.tsv")}


@cache
def _known() -> dict[str, Meaning]:
    lists = _lists()
    usual = {header: Meaning(role, PLAIN, rank) for role in ROLES for rank, header in enumerate(lists.get(role, ()))}
    keys = {header: meaning for header, meaning in usual.items() if meaning.role in KEY_ROLES}
    for place, (header, meaning) in product(lists["place"], list(keys.items())):
        keys[place + header] = keys[header + place] = meaning
    known: dict[str, Meaning] = {}
    for rank, firm in enumerate(lists["firm"]):
        known |= {firm + name: Meaning("organisation", PLAIN, rank, firm) for name in ("name", "名", "名称")}
        known |= {firm + number: Meaning("id", OF_FIRM, rank, firm) for number in lists["number"]}
        known |= {
            firm + header: meaning._replace(tier=OF_FIRM)
            for header, meaning in usual.items()
            if meaning.role in KEY_ROLES
        }
        known |= {f"{firm}名{header}": Meaning("reading", OF_FIRM) for header in lists["reading"]}
    for subject in lists["subject"]:
        known |= {
            subject + header: meaning._replace(tier=OF_SUBJECT, owner=subject) for header, meaning in usual.items()
        }
        known |= {
            subject + number: Meaning("id", OF_SUBJECT, rank, subject) for rank, number in enumerate(lists["number"])
        }
        known |= {f"{subject}名{header}": Meaning("reading") for header in lists["reading"]}
        known[f"{subject}名"] = known[f"nameof{subject}"] = Meaning("name", OF_SUBJECT, 0, subject)
        known[subject] = Meaning("name", SUBJECT_ALONE, 0, subject)
    return known | keys | usual | {"userid": Meaning("id", OF_FIRM, 0, "user")}
