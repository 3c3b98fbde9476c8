"""What follows a name: letters, brackets, an age, apposition, the lines of a directory, and a verb."""

import re

from esperson.facts.dates import DATE
from esperson.facts.english.phrases import Phrases
from esperson.facts.occupations import lexicon, occupations_in
from esperson.facts.places import is_region
from esperson.facts.statements import Statement, age, statement
from esperson.facts.values import ORGANISATION
from esperson.facts.vocabulary import ascii_words, plain, word_class

_LETTERS = re.compile(
    r",? (Jr|Sr|II|III|IV|Ph\.? ?D|M\.?D|D\.?D\.?S|DMD|DVM|R\.?N|CPA|Esq|QC|KC|MP|MEP|MSP|J\.?D|MBA"
    r"|[MB]\.?(?:Sc|Ed|A|S)|[OMC]BE|FRS|FACS|P\.?E)\b\.?"
)
_LEGAL_FORM = re.compile(r",? (?:Inc|Ltd|LLC|LLP|plc|PLC|GmbH|Corp)\b| (?:Limited|Corporation|& Co|& Sons)\b")
_NEXT = re.compile(r" ?([(\[])|(, ?| [-–—|·•]{1,2} |[–—]|: |\t|\n)|(\.? )")
_BRACKET = re.compile(r"((?:[^()\[\]\n]|\([^()\n]*\)){1,160})[)\]]")
_LIFE = re.compile(rf"({DATE})(?:,? (?:in )?[A-Z][^\d–—-]{{0,40}}?)? ?(?:[-–—]{{1,2}}|to) ?(?:({DATE})|$)")
_EVENT = re.compile(r"\b(?:([Bb]orn|b\.|DOB)|[Dd]ied|d\.)(?=[ :])")
_AGE = re.compile(
    r"(?:(?:aged?|who is|now) (\d{1,3})\b|(\d{1,3})(?:,? years old"
    r"|(?=[,)]| (?:of|from|an?) |\.(?!\d)|$)))"
)
_GOES_ON = re.compile(r",? (?!and )[a-z]")
_SEAT = re.compile(r"[DRI]-([A-Z][A-Za-z.]+(?: [A-Z][a-z]+)?)")
_VERB = re.compile(
    r"(?:who |and |, )?(?:(?:also|now|currently|later|then|previously|still|has|had|have) ){0,2}(?:"
    r"(?P<born>(?:was )?[Bb]orn)|(?P<died>[Dd]ied|passed away)"
    r"|(?P<school>(?:graduated|studied|was educated|educated|(?:received|earned|holds|obtained) (?:his|her|an?|my) )"
    r"(?:[\w.' ]{0,50}?)(?: from| at) |attended )"
    r"|(?P<role>(?:is|was|am|are|were|been|became|remains)(?: (?:also|now|currently|later|elected|appointed|named))? "
    r"|(?:is|was) employed as |(?:work|serv|train|qualifi|retir|practis|practic)(?:e?s|ed|e)? as )"
    r"|(?P<employer>(?:work(?:s|ed)?|teaches|taught|play(?:s|ed)|flies|(?:is |was )?employed) (?:at|for|with|by) "
    r"|joined )"
    r"|(?P<owner>(?:owns|runs|ran|founded|co-founded|manages|heads|leads) )"
    r"|(?P<place>(?:live[sd]?|resides|works|grew up|practi[sc]es|(?:is )?(?:based|located|headquartered)) in "
    r"|comes from )"
    r")"
)
_BUSINESS = re.compile(r"(?:an?|his|her|the) (?:own )?([a-z]+(?: [a-z]+){0,2}?)(?= (?:in|at|on|with)\b|[.,]|$)")
_CONTACT_LINE = re.compile(r"[^\n]{0,30}(?:@|\d{3}[-. ]\d{4}|www\.|http)[^\n]{0,60}")
_CITED_IN = re.compile(r"(?:[\w&]+ ){0,5}?(?:Journal|Proceedings|Transactions|Congress|Conference|IEEE|ACM|Press)\b")
_ARTICLES = ("a ", "an ", "the ", "A ", "An ", "The ", "his ", "her ")
_PREDICATE = re.compile(r" (?:is|was|were|has|had|will|would|said|says|told)\b")
_CLOSED = re.compile(r", (?:is|was|are|were|has|had|became|remains) ")
_MOST_STEPS = 8


class After(Phrases):
    def __init__(self, text: str, limit: int, date: str | None) -> None:
        super().__init__(text, limit, date)
        self._is_subject = True

    def read(self, at: int, *, is_subject: bool = True) -> int:
        """From the end of the name. It gives the end of the last thing that it understood."""
        text, limit, self._is_subject = self.text, self.limit, is_subject
        if legal := _LEGAL_FORM.match(text, at, limit):
            self.found.append(Statement("entity", legal[0].strip(", "), ORGANISATION))
            at = legal.end()
        while letters := _LETTERS.match(text, at, limit):
            if concept := lexicon().nouns.get(plain(letters[1])):
                self.found.append(Statement("occupation", letters[1], concept))
            at = letters.end()
        # In "The album, made with Bo Chan and Ann Lee, is their third" the comma closes a phrase round the name.
        if not self.found and _CLOSED.match(text, at, limit):
            return at
        for _ in range(_MOST_STEPS):
            gap = _NEXT.match(text, at, limit)
            if not gap or not (end := self._step(gap, at)):
                break
            at = end
        return at

    def _step(self, gap: re.Match[str], at: int) -> int:
        start = gap.end()
        if gap[1]:
            return self._bracket(start)
        if self.text[start : start + 1].islower():
            if gap[0] != "\n" and (end := self.verb(start)):
                return end
            if (end := self._home(gap, at)) > at:
                return end
        if gap[2]:
            return self._apposition(start, gap[2])
        # Without a comma, only a title or a line that has lost its break: "Ann Lee Senior Lecturer".
        return self.roles(start) if self.text[start : start + 1].isupper() and not self.found else 0

    def _home(self, gap: re.Match[str], at: int) -> int:
        """Such as "of Cardiff". "Met Ann Lee in Paris" says nothing of where she lives."""
        if not self.text.startswith(("of ", "from "), gap.end()):
            return 0
        aged = bool(self.found) and self.found[-1].kind == "age"
        count = len(self.found)
        end = self.complements(at)
        if self.text.startswith("from ", gap.end()) and end > at and self.found[count].kind == "employer":
            # As often, it is where a photograph or a quotation comes from.
            self.found[count] = self.found[count]._replace(sure=False)
        return self.place(self.text.index(" ", gap.end()) + 1, any_name=True) if aged and end == at else end

    def _apposition(self, at: int, separator: str) -> int:
        text, limit = self.text, self.limit
        if separator[0] == "," and not self.found and (years := _AGE.match(text, at, limit)):
            # In a list, the number may be a score or a house.
            sure = bool(years[1] or _GOES_ON.match(text, years.end(), limit) or "old" in years[0])
            self.found.append(age(years[1] or years[2], self.date)._replace(sure=sure))
            return years.end()
        if separator != ": " and (life := _LIFE.match(text, at, limit)) and life[2] and self._life(life, sure=False):
            return life.end()
        if separator[0] == "," and (seat := _SEAT.match(text, at, limit)) and is_region(seat[1]):
            self.found.append(statement("place", seat[1]))
            return seat.end()
        count = len(self.found)
        end = self.roles(at)
        if end and text.startswith(_ARTICLES, at) and _PREDICATE.match(text, end, limit):
            # In "Unlike Ann Lee, the mayor was there" a new clause begins.
            del self.found[count:]
            return 0
        end = end or self.verb(at)
        if (
            any(each.kind != "entity" for each in self.found[:count])
            and self.found[count:][:1]
            and self.found[count].kind == "entity"
        ):
            # In "owns Acme, a winery in Napa" the phrase is about Acme.
            self.found[count:] = [each._replace(sure=False) for each in self.found[count + 1 :]]
        if end or separator == ": ":
            return end
        if _CITED_IN.match(text, at, limit):
            return 0
        end = self.address(at) or self.organisation(at) or self.place(at)
        if not end and separator == " | " and self.found and self.found[-1].kind == "occupation":
            end = self.organisation(at, any_name=True)
            self.found[count:] = [each._replace(sure=False) for each in self.found[count:]]
        if end:
            return self.complements(end)
        return line.end() if separator == "\n" and (line := _CONTACT_LINE.match(text, at, limit)) else 0

    def _bracket(self, at: int) -> int:
        if not (inside := _BRACKET.match(self.text, at, self.limit)):
            return 0
        text, end = self.text, inside.end(1)
        if not word_class("relative").isdisjoint(ascii_words(inside[1])):
            return inside.end()
        events = list(_EVENT.finditer(text, at, end))
        for event in events:
            self.event(event.end(), "born" if event[1] else "died")
        if events:
            return inside.end()
        if life := _LIFE.search(text, at, end):
            self._life(life, sure=text.startswith((" was", " is", ", "), end + 1) or len(life[1]) > 4)
        elif (years := _AGE.match(text, at, end + 1)) and years.end() == end:
            self.found.append(age(years[1] or years[2], self.date)._replace(sure=bool(years[1])))
        elif (seat := _SEAT.fullmatch(inside[1])) and is_region(seat[1]):
            self.found.append(statement("place", seat[1]))
        else:
            _ = self.roles(at) or self.organisation(at) or self.place(at)
        return inside.end()

    def _life(self, found: re.Match[str], *, sure: bool) -> bool:
        """A short span is a term of office or a career."""
        born, died = statement("born", found[1], sure=sure), statement("died", found[2] or "", sure=sure)
        if not born.value or not died.value:
            self.found += [born._replace(sure=False)] if born.value and not found[2] else []
            return False
        years = int(died.value[:4]) - int(born.value[:4])
        if not (15 if sure else 30) <= years <= 115:
            return False
        self.found += (born._replace(sure=sure or years > 45), died._replace(sure=sure or years > 45))
        return True

    def verb(self, at: int) -> int:
        """Such as "is a nurse", "was born in 1950", "works for Acme"."""
        if not (verb := _VERB.match(self.text, at, self.limit)):
            return 0
        # In "a friend of Ann Lee was born in 1950", it was the friend.
        if not (self._is_subject or verb[0].startswith(("who ", "born", "Born"))):
            return 0
        self._is_subject = True
        kind, at = verb.lastgroup or "", verb.end()
        if kind in ("born", "died"):
            return self.event(at, kind)
        if kind == "role":
            if self.text.startswith(("based in ", "from "), at):
                return self.complements(at - 1)
            return self.roles(at)
        if kind == "place":
            return self.place(at, any_name=True)
        if kind == "owner" and (business := _BUSINESS.match(self.text, at, self.limit)):
            trades = occupations_in(business[1])
            self.found += (Statement("occupation", business[1], concept) for concept, _, _ in trades)
            return self.complements(business.end())
        certain = kind != "school" and verb[0].endswith(("for ", "at ", "by ", "owns ", "founded "))
        end = self.organisation(at, "school" if kind == "school" else "employer", any_name=certain or "ted" in verb[0])
        end = end and self.complements(end)
        return (self.roles(end + 4) or end) if end and self.text.startswith(" as ", end) else end
