"""What sort of thing a record is, and what sort the words round a mention speak of."""

import re
from functools import lru_cache

import regex

from esperson.values import Record

PERSON, PLACE, ORGANISATION, TEAM, CONCEPT = "person", "place", "organisation", "team", "concept"

# The nouns that name each kind, and then the words that only hint at it.
_WORDS = {
    PERSON: (
        "actor actress singer musician rapper writer author poet politician player footballer artist painter "
        "scientist physicist professor lawyer doctor engineer journalist businessman wrestler "
        "武将 僧 歌人 役者 俳優 作家 政治家 学者 選手 人物 公卿 貴族 医師 教授",
        "said says told mr mrs ms dr sen born married died who",
    ),
    PLACE: (
        "city town village capital country state province county region district municipality island river lake "
        "mountain suburb borough neighborhood settlement republic 地名 都市 山 川",
        "near downtown located",
    ),
    ORGANISATION: (
        "company corporation firm manufacturer retailer airline bank agency organization organisation party "
        "university college school institute institution label legislature hospital hotel restaurant cafe "
        "bakery grill pizza shop store 企業 会社 大学 団体",
        "spokesman spokeswoman spokesperson ceo executive chairman shares employees analyst graduated studied",
    ),
    TEAM: ("team club franchise", "coach manager beat defeated scored league striker quarterback match victory"),
    "band": ("band duo trio バンド", "guitarist drummer bassist vocalist frontman"),
    "album": ("album ep mixtape lp soundtrack アルバム", "discography"),
    "song": ("song single ballad 楽曲 シングル", "track hit remix sang duet video"),
    "film": ("film movie documentary 映画", "starring starred directed filmography sequel"),
    "series": ("series sitcom show program programme miniseries soap ドラマ 番組", "television tv aired"),
    "episode": ("episode", ""),
    "book": ("novel book novella story poem memoir essay comic manga 小説 物語 著書", "wrote"),
    "play": ("play musical opera ballet 演目 戯曲 謡曲", "broadway theatre theater"),
    "game": ("game ゲーム", ""),
    "periodical": ("magazine newspaper journal tabloid website 雑誌 新聞", "editor reported reporter retrieved review"),
    "character": ("character superhero supervillain 登場人物", ""),
    "vehicle": ("ship aircraft car rocket locomotive 列車 特急", ""),
    "station": ("station airport", ""),
}
KIND_OF_NOUN = {word: kind for kind, (nouns, _) in _WORDS.items() for word in nouns.split()}
KIND_OF_WORD = {word: kind for kind, (_, hints) in _WORDS.items() for word in hints.split()} | KIND_OF_NOUN
KIND_WORD = re.compile(
    "|".join(["[a-z]+", *sorted((word for word in KIND_OF_WORD if not word.isascii()), key=len, reverse=True)])
)

_READ_CHARACTERS = 240
_SUBJECT_CHARACTERS = 120
_LIFE = re.compile(
    r"\(.{0,80}\bborn\b|\d{4} ?[-–—] ?(?:\w+,? ){0,2}\d{4}[^)]{0,30}\),? (?:was|[a-z ]{0,20}known)|\. (?:He|She) "
    r"|生没年|生年|生まれ|[年日）] ?[-－〜～] ?(?:[^。]{0,30}[年日]）?)?[）)]"
)
_PERSONAL_NAME = regex.compile(
    r"[一-龥々]{1,3}[ \u3000]?[一-龥々ぁ-ん]{1,3}(?<![店屋亭館社])|\p{Lu}\p{Ll}+(?:[ -]\p{Lu}(?:\p{Ll}+|\.)){1,2}"
)
_PERSONAL_COLUMN = re.compile(
    r"occupation|profession|job|role|position|employer|affiliation|department|birth|born|gender|職|所属|部署|勤務|生年|性別"
)
_ROLE = re.compile(r"\w{3}(?:ist|ian|eer|ect|ant)\b|\w{3}[eo]r (?:at|of|for)\b|\b(?:who|he|she)\b|[師士員]")
_DEFINITION = re.compile(
    r"\b(?:is|was|are|were) (?:an?|the|one of)\b(.*?)(?:[.;] |$"
    r"| (?:by|that|which|who|from|in|of|on|for|with|based|about) )"
    r"|は、?([^。]*)"
)


def is_described(record: Record) -> bool:
    """As an encyclopedia would. A short note that does not name its subject is more like one more column."""
    lead = record.description[:_READ_CHARACTERS]
    return len(lead) == _READ_CHARACTERS or (
        bool(lead) and record.name.split()[-1][:3].lower() in lead[:_SUBJECT_CHARACTERS].lower()
    )


def kind_of(record: Record) -> str | None:
    """By the head of the defining phrase, as in "… is a 1983 crime film"."""
    lead = record.description[:_READ_CHARACTERS]
    if not is_described(record):
        return _kind_of_row(record)
    if _LIFE.search(lead):
        return PERSON
    name = record.name.lower()
    if name.isascii() and re.search(rf"(?:\b(?:An?|The) |, (?:an? |the )?){re.escape(name)}\b", lead):
        return CONCEPT
    definition = _DEFINITION.search(lead)
    head = kinds_in(definition[definition.lastindex or 0]) if definition else []
    return head[-1] if head else next(iter(kinds_in(lead.replace(record.name, "")[:120])), None)


def _kind_of_row(record: Record) -> str | None:
    """Blue Bottle is shaped like a person's name too, so a row that has more to say must bear that out."""
    name = record.name
    if name.isascii():
        *others, last = name.lower().split()
        if not others or last in KIND_OF_NOUN:
            return KIND_OF_NOUN.get(last) if others else None
        shaped = len(others) < 3 and name.istitle()
    else:
        shaped = _PERSONAL_NAME.fullmatch(name) is not None
    if not shaped or not (record.columns or record.description):
        # Any few kanji are shaped like a name. With nothing else to go by, it takes a space between the two parts.
        return PERSON if shaped and len(name.split()) > 1 else None
    note = record.description[:80]
    personal = any(map(_is_personal_column, record.columns)) or _ROLE.search(note) or PERSON in kinds_in(note)
    return PERSON if personal else None


@lru_cache(maxsize=1024)
def _is_personal_column(header: str) -> bool:
    return _PERSONAL_COLUMN.search(header.lower()) is not None


def kinds_in(text: str) -> list[str]:
    return [KIND_OF_NOUN[word] for word in KIND_WORD.findall(text.lower()) if word in KIND_OF_NOUN]
