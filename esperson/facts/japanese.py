"""The facts that a Japanese text states of one mention."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from esperson.facts.addresses import addresses_in
from esperson.facts.dates import DATE, dates_in
from esperson.facts.entities import entity_named
from esperson.facts.fields import field_statements, labelled_fields
from esperson.facts.occupations import japanese_nouns, lexicon, occupations_in
from esperson.facts.organisations import JAPANESE_ENDINGS, is_organisation
from esperson.facts.places import is_place
from esperson.facts.statements import Statement, age, quoted, statement
from esperson.facts.values import ORGANISATION, PERSON, WORK, Fact

_REACH = 50
_NOUN = "[一-龥々ァ-ヶーA-Za-zＡ-Ｚａ-ｚ&＆]"
# A name may begin in hiragana, as さくら病院 does, but only where a clause does: elsewhere that is a particle.
_NAME = rf"(?:(?<![一-龥々ァ-ヶーぁ-ん])[ぁ-ん]{{2,5}}(?<![のはがをにでとも]))?{_NOUN}{{1,20}}"
_ORGANISATION = re.compile(rf"(?:株式|有限)会社{_NOUN}{{1,20}}|{_NAME}?(?:{JAPANESE_ENDINGS})+")
_LAST_NAME = re.compile(rf"{_NAME}$")
_PLACE_ENDING = re.compile(
    r".{2,5}[県市区町村]$|(?:東京都|北海道|京都府|大阪府|.{2,3}県|.{2,4}市(?![民長場議])).{0,24}$"
)
_HONORIFIC = re.compile(
    r" ?(さん|氏(?![のがはをにと一-龥])|氏(?<=[一-龥]{4}氏)|様|くん|君|ちゃん|先生|容疑者|被告|夫人)"
)
_BRACKET = re.compile(r" ?[（(]((?:[^（）()\n]|[（(][^（）()\n]*[）)]){1,160})[）)]")
_AGE = re.compile(r"(\d{1,3})[歳才]?(?:$|[、,=＝・])")
_DASH = re.compile(r"(?<=[年月日）)?？頃詳明\d]) ?[-‐－–—―−〜～~] ?")
_TOPIC = re.compile(r" ?(?:とは|は)、?([^。\n]{1,120})")
_HOME = re.compile(r"[=＝]([^=＝。\n]{2,30})[=＝]")
_COPULA = re.compile(r"(?:である|であった|だった|です|だ|の(?:一つ|ひとつ|一人))$")
_LATER = re.compile(r"[。\s]?([^。\n]{1,40})(?=。)")
_SAID = re.compile(
    rf"(?P<born>{DATE})[）)]?[に、]?(?=(?:{_NOUN}{{2,10}}[でに]?)?(?:生まれ|生$|誕生))|(?P<died>{DATE})[）)]?に?、?(?:死去|没|逝去|亡くな)"
    rf"|(?P<school>{_NAME}?(?:大学院?|高校|高等学校)){_NOUN}{{0,10}}?を?(?:卒|修了|中退|出身)"
    rf"|(?P<birthplace>{_NOUN}{{2,12}}?)(?:の?出身|生まれ)|(?:日本の)?(?P<place>{_NOUN}{{2,24}}?)(?:の[^、。に]{{1,12}})?(?:に?在住|に住|にあ[るっ]|に本社|に位置|に所在|に鎮座)"
    rf"|(?P<employer>{_NAME}?)(?:に?勤務|に勤め|に?所属|に?入社|で働)"
)
_RELATIVE = re.compile("[父母妻夫兄弟姉妹娘孫]|息子|[長次三][男女]|の子")


class _Patterns(NamedTuple):
    closing_role: re.Pattern[str]
    opening_role: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    nouns = japanese_nouns()
    return _Patterns(re.compile(rf"(?:{nouns})$"), re.compile(rf"[・ ]?[元前]?({_NOUN}{{0,12}}?)({nouns})(?!{_NOUN})"))


def read_japanese(text: str, start: int, end: int, limit: int, date: str | None, page: str) -> list[Fact]:
    clause = re.split("[。\n「」]", text[max(start - _REACH, 0) : start])[-1]
    found = list(_before(clause))
    at = end
    if role := _patterns().opening_role.match(text, at, limit):
        found += _role(role[1] + role[2])
        at = role.end()
    elif honorific := _HONORIFIC.match(text, at, limit):
        found.append(Statement("entity", honorific[1], PERSON, sure=honorific[1] not in ("さん", "様")))
        at = honorific.end()
    if bracket := _BRACKET.match(text, at, limit):
        found += _bracket(bracket[1], date)
        at = bracket.end()
    if home := _HOME.match(text, at, limit):
        found += _bracket(home[1], date)
        at = home.end()
    if topic := _TOPIC.match(text, at, limit):
        found += _predicate(topic[1])
        if topic[0].lstrip().startswith("とは") and start == 0 and not found:
            found.append(Statement("entity", topic[1][-10:], WORK, sure=False))
        at = topic.end()
    facts = quoted(found, text, start - len(clause), at, page)
    # A profile goes on in short sentences without a subject: 東京都出身。京都大学卒。
    while (topic or bracket) and (later := _LATER.match(text, at, limit)) and not re.search("[はが]", later[1]):
        facts += quoted(list(_predicate(later[1], defines=False)), text, *later.span(1), page)
        at = later.end()
    for statements, field_start, field_end in labelled_fields(text, at, limit, date):
        facts += quoted(statements, text, field_start, field_end, page)
    return facts


def _before(clause: str) -> Iterator[Statement]:
    """さくら病院の内科医、… or 港区芝3丁目の…"""
    joined = clause.endswith(("の", "にある", "に住む", "に勤める", "・", "丁目、", "番地、"))
    phrase = re.sub("(?:である|で|の|にある|に住む|に勤める|[、・ \u3000])$", "", clause)
    if role := _patterns().closing_role.search(phrase):
        whole = _LAST_NAME.search(phrase)
        yield from _role(whole[0] if whole and len(whole[0]) >= len(role[0]) else role[0])
        phrase = phrase[: whole.start() if whole else role.start()]
        joined = phrase.endswith(("の", "で", "に住む", "に勤める"))
        phrase = re.sub("(?:の|で|に住む|に勤める)$", "", phrase)
    if not joined:
        return
    phrase = phrase.rpartition("、")[2]
    if addresses := [each for each in addresses_in(phrase) if phrase.endswith(each[0])]:
        yield Statement("address", *addresses[0])
        yield statement("place", addresses[0][0])
    elif said := list(_said(phrase)):
        yield from said
    elif name := _LAST_NAME.search(phrase):
        yield from _named(name[0])


def _role(compound: str) -> Iterator[Statement]:
    """A noun that ends in an occupation, perhaps after its organisation or place: 京都大学教授."""
    if not (role := _patterns().closing_role.search(compound)):
        return
    owner = _ORGANISATION.match(compound, 0, role.start())
    rest = compound[: role.start()]
    if owner:
        yield statement("employer", owner[0])
    elif name := _LAST_NAME.search(rest):
        yield from _named(name[0])
    shown = compound if not owner and len(rest) <= 4 and not is_place(rest) and rest not in "元前代" else role[0]
    yield Statement("occupation", shown, lexicon().nouns[role[0]])


def _named(name: str) -> Iterator[Statement]:
    if is_organisation(name) and len(name) > 2:
        yield statement("employer", name)
    elif _is_place(name):
        yield statement("place", name)
    elif owner := _ORGANISATION.match(name):
        yield statement("employer", owner[0])


def _bracket(inside: str, date: str | None) -> Iterator[Statement]:
    """（45）, （東京都）, or a reading and the dates of a life."""
    if years := _AGE.match(inside):
        yield age(years[1], date)
        inside = inside[years.end() :]
    for part in re.split("[、,=＝]", inside):
        sides = _DASH.split(part, maxsplit=1)
        if len(sides) == 2 and not re.search("在[位任職]", part):
            for kind, side in zip(("born", "died"), sides, strict=True):
                # The date in the Western calendar comes last, in brackets of its own.
                if dates := list(dates_in(side)):
                    yield statement(kind, dates[-1][0], sure=not re.search("[?？頃]", side))
            return
        yield from field_statements("gender", part) or list(_said(part)) or list(_role(part)) or _named(part)


def _predicate(sentence: str, *, defines: bool = True) -> Iterator[Statement]:
    """…は、戦国時代の武将・歌人 ends in what the subject is."""
    if not _RELATIVE.search(sentence):
        yield from _said(sentence)
    roles: list[Statement] = []
    for part in re.split("[、・]|であり|で(?=、)", sentence):
        part = _COPULA.sub("", re.sub("(?:として|を務め).*", "", part))
        if not _RELATIVE.search(part) and _patterns().closing_role.search(part):
            roles += _before(part)
    yield from roles
    phrase = _COPULA.sub("", sentence)
    if defines and not roles and (entity := entity_named(phrase)):
        head = name[0] if (name := _LAST_NAME.search(phrase)) else phrase
        yield Statement("entity", head, entity)
        if (
            phrase.endswith(f"の{head}")
            and (owner := _LAST_NAME.search(phrase[: -len(head) - 1]))
            and _is_place(owner[0])
        ):
            yield statement("place", owner[0])
        yield from (
            Statement("occupation", text, concept)
            for concept, text, named in occupations_in(phrase)
            if not named and entity == ORGANISATION
        )


def _said(sentence: str) -> Iterator[Statement]:
    for found in _SAID.finditer(sentence):
        if kind := found.lastgroup:
            text = found[kind].lstrip("年月日")
            if kind not in ("place", "birthplace") or _is_place(text):
                yield statement(kind, text)


def _is_place(name: str) -> bool:
    return is_place(name) or _PLACE_ENDING.match(name) is not None
