"""The phrases that can follow a name or one another: roles, organisations, places and dates."""

import re

from esperson.facts.addresses import STREET, address_value
from esperson.facts.dates import DATE
from esperson.facts.english.roles import ABBREVIATION, WORD, opening_role
from esperson.facts.occupations import lexicon, occupations_in
from esperson.facts.organisations import is_organisation
from esperson.facts.places import is_place, is_region
from esperson.facts.statements import Statement, age, statement
from esperson.facts.vocabulary import plain, word_class

_CAPITALISED = rf"(?:{ABBREVIATION}|[A-ZÀ-Þ][\w]*+(?:['’&-]\w++)*+)"
_NAME = (
    rf"{_CAPITALISED}(?: (?:(?:of|for|of the|&|and|de|upon) )?{_CAPITALISED}){{0,7}}(?:,? (?:Inc|Ltd|LLC|LLP|plc)\b)?"
)
_PROPER = re.compile(rf"(?:[Tt]he )?({_NAME})(?: (?:department|school|university|hospital|office|team|group)\b)?")
_REGION = re.compile(r",? ((?:[A-Z]\.){2}|[A-Z][a-z]{1,4}\.|[A-Z]\w+(?: [A-Z]\w+){0,2})")
_RUN = re.compile(rf"{WORD}(?:[ /-]{WORD}){{0,9}}")
_AND = re.compile(r",? (?:and|&) |, ?| ?/ ?")
_PREPOSITION = re.compile(
    r",? (?:(?:based|living|working|practi[sc]ing|located|headquartered) )?(of|OF|at|for|with|in|from|@) "
)
_STREET = re.compile(STREET)
_WHEN = re.compile(rf"[,:;]? (?:on |in )?({DATE})")
_WHERE = re.compile(r",? (?:in|at) |, ")
_AGED = re.compile(r"\b(\d{1,3})-year-old\b")
_AGE_AT_DEATH = re.compile(r",? (?:aged|at (?:the )?age(?: of)?) (\d{1,3})\b")
_ACRONYM = re.compile(r"[A-Z]{3,6}")
_TEACHERS = ("professor", "researcher", "teacher", "student", "consultant")
_MOST_ROLES, _MOST_COMPLEMENTS = 4, 3


class Phrases:
    """Each method reads from `at`, adds to `found`, and gives the end of what it read, or else 0."""

    def __init__(self, text: str, limit: int, date: str | None) -> None:
        self.text, self.limit, self.date = text, limit, date
        self.found: list[Statement] = []

    def roles(self, at: int) -> int:
        """Such as "a composer, pianist and teacher at Leeds College"."""
        end = 0
        for _ in range(_MOST_ROLES):
            run = _RUN.match(self.text, at, self.limit)
            role = opening_role(run[0]) if run else None
            # A label, as in "Treasurer: Ann Lee", is the next person's.
            if (
                not run
                or not role
                or self.text.startswith(":", at + role.end)
                or (end and role.statements[0].kind == "entity")
            ):
                break
            self.found += role.statements
            if aged := _AGED.search(run[0], 0, role.end):
                self.found.append(age(aged[1], self.date))
            end = self.complements(at + role.end, role.statements[-1].value)
            if not (more := _AND.match(self.text, end, self.limit)):
                break
            at = more.end()
        return end

    def complements(self, at: int, role: str = "") -> int:
        """Such as "at Mercy Hospital in Boston". It gives `at` if there are none."""
        for _ in range(_MOST_COMPLEMENTS):
            word = _PREPOSITION.match(self.text, at, self.limit)
            if not word or not (end := self._complement(word.end(), word[1].lower(), role)):
                break
            at = end
        return at

    def _complement(self, at: int, preposition: str, role: str) -> int:
        if end := self.address(at) or self.place(at) or self.organisation(at):
            return end
        teaches = role in _TEACHERS and preposition in ("of", "in")
        found = (_RUN if teaches else _PROPER).match(self.text, at, self.limit)
        if not found:
            return 0
        if teaches:
            subject = re.split(" (?:at|in|for|with|from|who|since) ", found[0])[0]
            fields = (each for each in occupations_in(subject) if not each[2])
            self.found += (Statement("occupation", text, concept, sure=False) for concept, text, _ in fields)
            return at + len(subject)
        if not role or (preposition == "of" and lexicon().lineage.get(role, ("", ""))[-2] == "writing"):
            # "Ann Lee of Verve in Chicago" shows by its place that Verve is none. "Author of" names a book.
            if role or preposition != "of" or not self.text.startswith(" in ", found.end()):
                return 0
        elif preposition in ("in", "from") or lexicon().lineage.get(role, ("", ""))[-2] in ("nobility", "religion"):
            self.found.append(statement("place", found[1], sure=False))
            return found.end()
        if plain(found[1]) not in word_class("organisation"):
            self.found.append(statement("employer", found[1], sure=preposition != "of"))
        return found.end()

    def place(self, at: int, kind: str = "place", *, any_name: bool = False) -> int:
        """A listed place, or any town with its region: "Killeen, Texas"."""
        found = _PROPER.match(self.text, at, self.limit)
        if not found or (is_organisation(name := found[1].partition(" and ")[0]) and not is_place(name)):
            return 0
        end = first_end = found.start(1) + len(name)
        while (region := _REGION.match(self.text, end, self.limit)) and (length := self._region(region)):
            end = region.start(1) + length
        # "Ann Lee, Boston" is the next entry of a list, and no town.
        town = end > first_end and (any_name or " " not in name or self.text[at - 3 : at] in ("in ", "of ", "om "))
        if not (any_name or town or is_place(name) or self._ends_in_region(name, end)):
            return 0
        self.found.append(statement(kind, self.text[found.start(1) : end]))
        return end

    def _region(self, found: re.Match[str]) -> int:
        name = found[1]
        return len(name) if is_region(name) else len(name) - 1 if name[-1] == "." and is_place(name) else 0

    def _ends_in_region(self, name: str, end: int) -> bool:
        """As "Trenton NJ" does."""
        town, _, last = name.rpartition(" ")
        return (
            bool(town)
            and last.isupper()
            and is_region(last)
            and (is_place(town) or self.text[end + 1 : end + 4].isdigit())
        )

    def organisation(self, at: int, kind: str = "employer", *, any_name: bool = False) -> int:
        found = _PROPER.match(self.text, at, self.limit)
        if not found or self.text.startswith(":", found.end()):
            return 0
        name = self.text[found.start(1) : found.end()]
        # "Acme Ltd and Bo Chan" names two.
        left, _, right = name.partition(" and ")
        has_complement = " of " in left or " for " in left
        if right and is_organisation(left) and (not has_complement or opening_role(right)):
            name = left
        short = _ACRONYM.fullmatch(name) and self.text[at - 3 : at] in ("at ", "he ", "of ", "th ", "or ")
        if not (any_name or short or is_organisation(name)) or plain(name) in word_class("function"):
            return 0
        self.found.append(statement(kind, name))
        return found.start(1) + len(name)

    def address(self, at: int) -> int:
        if not (street := _STREET.match(self.text, at, self.limit)):
            return 0
        self.found.append(Statement("address", street[0], address_value(street[0])))
        return self.place(street.end() + 2) or street.end()

    def event(self, at: int, kind: str) -> int:
        """What follows "born" or "died": a date and a place, in either order. It gives `at` if there is neither."""
        dated, placed = "", False
        for _ in range(2):
            if not dated and (when := _WHEN.match(self.text, at, self.limit)):
                self.found.append(statement(kind, when[1]))
                at, dated = when.end(), self.found[-1].value
            elif not placed and (where := _WHERE.match(self.text, at, self.limit)):
                count = len(self.found)
                at, placed = self.place(where.end(), "birthplace", any_name=where[0] != ", ") or at, True
                if kind == "died":
                    del self.found[count:]
        if kind == "died" and (aged := _AGE_AT_DEATH.match(self.text, at, self.limit)):
            self.found.append(age(aged[1], dated or self.date))
            return aged.end()
        return at
