"""What the words beside a name imply of when its bearer lived, and of their sex.

"In 1887 Ann Lee sailed" is nothing for a profile, but it rules out a client who was born in 1987.
"""

import re
from collections.abc import Iterator

from esperson.facts.dates import DATE, date_value, years_of
from esperson.facts.english.reader import SOMEONE_ELSE
from esperson.facts.occupations import names_a_person
from esperson.facts.statements import Statement, age, quoted, statement
from esperson.facts.values import Fact, Passage

_BEFORE, _AFTER = 40, 160
_NAME = "\0"
_OPENING = r"(?:^|(?<=[.!?] )|(?<=[\n。]))"
_WOMEN = "mother|mum|mom|grandmother|daughter|wife|widow|woman"
_MEN = "father|dad|grandfather|son|husband|widower|man"
_CENTURY = r"(?P<century>1\d|[5-9])th[- ]century (?P<role>[a-z]+(?: [a-z]+)?)"
_DECADES = {
    "thirties": 30,
    "forties": 40,
    "fifties": 50,
    "sixties": 60,
    "seventies": 70,
    "eighties": 80,
    "nineties": 90,
}
_PERIODS = {"奈良": 794, "平安": 1192, "鎌倉": 1333, "室町": 1573, "戦国": 1615, "江戸": 1868, "明治": 1912}
_REPORTS = "explained|noted|added|claimed|argued|observed|recalled|reported|stated|concluded|suggested|believed"
_OF_A_LIFE = "retired|graduated|married|emigrated|enlisted|resigned|qualified|was (?:elected|ordained|appointed)"

# Each is matched against the words round the name, in which one mark stands for the name.
_LEADING = [
    re.compile(pattern)
    for pattern in (
        rf"{_OPENING}(?:In|On) (?P<alive>{DATE}),? {_NAME} (?!{_REPORTS})(?:[a-z]+ed|was|became|won|left|took|went) ",
        rf"{_OPENING}(?P<alive>{DATE})[、に]{{1,2}}{_NAME}[はが]",
        rf"{_OPENING}(?:At|Aged|Now) (?P<age>[1-9]\d), {_NAME} (?:still|is|has|remains) ",
        rf"(?<![\d０-９])(?P<age>\d{{1,3}})[歳才]の{_NAME}(?:さん|氏|容疑者|被告)(?!の)",
        rf"\b{_CENTURY} {_NAME}",
        rf"(?i)\b(?:(?P<female>{_WOMEN})|(?P<male>{_MEN}))-of-[a-z]+ {_NAME}",
        rf"(?:(?P<female>女性)|(?P<male>男性))[の、]{_NAME}",
    )
]
_IN_EVERY_LEADING = re.compile(r"[\d元性]|-[Oo][Ff]-")
_FOLLOWING = [
    re.compile(pattern)
    for pattern in (
        rf" \((?:fl\. ?(?P<alive>{DATE})|\* ?(?P<born>{DATE})|† ?(?P<died>{DATE}))",
        r"(?:, who)? (?:is|turned|turns) (?P<age>[1-9]\d)(?= years old| (?:on|this|last|next|today)\b)",
        rf",? (?:who is |is )?(?:now )?in (?:his|her) (?:early |mid-|late )?(?P<decade>{'|'.join(_DECADES)})",
        rf"(?:,| was) an? {_CENTURY}(?=[.,]| (?:of|in|at|from|and|who) )",
        rf"(?:,| is| was) (?:an?|the) (?:\d+-year-old |single )?(?:(?P<female>{_WOMEN})|(?P<male>{_MEN})) (?:of|from) ",
        r",? and (?:(?P<female>her)|(?P<male>his)) (?:husband|wife|family|children)\b",
        rf"(?:さん|氏)?[、 ](?P<born>{DATE})生まれ",
        rf"(?:と?は、?)(?P<period>{'|'.join(_PERIODS)})時代[前中後初末期]*の(?![^。]*(?:研究|専門|史|作家))",
    )
]
_OF_THE_SUBJECT = [
    re.compile(pattern)
    for pattern in (
        rf" (?:{_OF_A_LIFE})(?: (?:from|to|as)(?: (?:the|an?|[A-Z]\w+))+)? in (?P<alive>{DATE})",
        rf" (?P<between>[a-z]+ [^.;:\n]{{1,100}}?),? and (?:later )?died (?:in [A-Z]\w+ )?(?:in|on) (?P<died>{DATE})",
        r" (?:has )?died(?P<between>[^.;:\n]{0,80})\. (?:He|She) was (?P<age>[1-9]\d)\.",
    )
]
_STUDIES = re.compile("histor|scholar|expert|specialist|professor|curator|dealer")
_ANOTHER_CLAUSE = re.compile(r"\b(?:who|whose|which|that|said|says|he|she|his|her|about)\b")


def lifetime_facts(passage: Passage) -> list[Fact]:
    text, start, end, date, _, page = passage[:6]
    before, after = text[max(start - _BEFORE, 0) : start], text[end : end + _AFTER]
    if before.endswith(" of "):
        # In "the wife of Tom Lee, a mother of three" the rest is said of her.
        return []
    marked = before.replace(_NAME, " ") + _NAME + after[:_BEFORE].replace(_NAME, " ")
    is_subject = not before or before.endswith((". ", "\n"))
    matches = [each.search(marked) for each in _LEADING] if _IN_EVERY_LEADING.search(before) else []
    matches += [each.match(after) for each in (*_FOLLOWING, *(_OF_THE_SUBJECT if is_subject else ()))]
    found = [each for match in filter(None, matches) for each in _statements(match, date) if each.value]
    return quoted(found, text, start - len(before), end + _AFTER, page)


def _statements(match: re.Match[str], date: str | None) -> Iterator[Statement]:
    said = {name: words for name, words in match.groupdict().items() if words}
    if (between := said.get("between")) and (SOMEONE_ELSE.search(between) or _ANOTHER_CLAUSE.search(between)):
        return
    for name, words in said.items():
        if name in ("born", "died"):
            yield statement(name, words)
        elif name in ("male", "female"):
            yield Statement("gender", words, name)
        elif name == "age":
            yield age(words, date)
        elif name == "decade":
            at_least = age(str(_DECADES[words]), date)
            yield at_least._replace(text=f"in their {words}", value=f"0000~{at_least.value[-4:]}")
        elif name == "alive" and (value := date_value(words)):
            yield _born_by(years_of(value)[1], words)
        elif name == "period":
            yield _born_by(_PERIODS[words], f"{words}時代")
        elif name == "century" and names_a_person(said["role"]) and not _STUDIES.search(said["role"]):
            yield _born_by(int(words) * 100, f"the {words}th century")


def _born_by(year: int, when: str) -> Statement:
    """As an age on an undated page is, it can only show that someone is too old."""
    return Statement("age", f"alive in {when}", f"0000~{year:04}")
