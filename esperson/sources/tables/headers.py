"""What each column of a table means, from the headers that people usually write."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from esperson.errors import InputError
from esperson.text.folding import tokens

# Within a role, the earlier header wins.
_USUAL_HEADERS = {
    "id": "id, record id, identifier, uid, uuid, customer id, contact id, person id, employee id, member id, user id,"
    "shop id, store id, company id, 顧客ID, 会員ID, 社員ID, 店舗ID, 顧客番号, 会員番号, 社員番号, 店舗番号, 管理番号,"
    "顧客コード, 店舗コード, 識別子",
    "name": "name, full name, display name, person name, contact name, customer name, employee name, 氏名, 名前,"
    "お名前, 姓名, 名称, 人名, 顧客名, 社員名",
    "first_name": "first name, given name, given names, forename, first, name first, 名",
    "middle_name": "middle name, middle initial, middle",
    "last_name": "last name, family name, surname, last, name last, 姓, 名字, 苗字",
    "aliases": "aliases, alias, nickname, nicknames, aka, also known as, other names, alternative names, 別名, 別称,"
    "通称, 愛称, 略称, 旧姓, ニックネーム",
    "reading": "reading, readings, kana, furigana, yomi, ふりがな, よみがな, よみ, 読み, 読み方, 読み仮名, かな,"
    "氏名かな, 氏名ふりがな, 名前かな, 名称かな, 店名かな, 店舗名かな, 会社名かな",
    "first_reading": "めい, 名かな, 名ふりがな, first name kana",
    "last_reading": "せい, 姓かな, 姓ふりがな, last name kana",
    "description": "description, desc, bio, biography, summary, about, profile, notes, note, 説明, 概要, 紹介, 紹介文,"
    "備考, プロフィール",
    "phone": "phone, phones, phone number, phone no, telephone, telephone number, tel, tel no, mobile, mobile phone,"
    "mobile number, cell phone, work phone, home phone, business phone, 電話, 電話番号, 携帯, 携帯電話, 携帯番号,"
    "携帯電話番号",
    "email": "email, emails, email address, mail, mail address, work email, メール, メールアドレス,Eメール, 電子メール",
    "url": "url, urls, website, web, web page, homepage, site url, website url, ホームページ, ウェブサイト, サイト, HP",
    "parent": "parent, parent id, 親, 親ID",
}
# Beside a person's name these say where the person works. Alone, they name the record.
_ORGANISATION_HEADERS = (
    "shop name, store name, restaurant name, place name, business name, company name, organization name,"
    "organisation name, shop, store, restaurant, company, organization, organisation, 店名, 店舗名, 店舗名称, 施設名,"
    "屋号, 会社名, 企業名, 法人名, 社名, 商号, 団体名"
)
_MANY_COLUMNS = frozenset(("aliases", "reading", "phone", "email", "url"))
_COUNTER = re.compile(r"(?<=\D)\d{1,2}$")
_LONGEST_HEADER = 200
ROLES = tuple(_USUAL_HEADERS)


def _plain(header: str) -> str:
    return "".join(tokens(header[:_LONGEST_HEADER])) or header.strip()


_ROLE_AND_RANK = {
    _plain(header): (role, rank)
    for role, headers in {**_USUAL_HEADERS, "organisation": _ORGANISATION_HEADERS}.items()
    for rank, header in enumerate(headers.split(","))
}


@dataclass(frozen=True, slots=True)
class Choices:
    """What the user said about the columns: the header for a role, and the headers of further unique keys."""

    columns: tuple[tuple[str, str], ...] = ()
    keys: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if unknown := [role for role, _ in self.columns if role not in ROLES]:
            raise InputError(f"A column cannot have the role {unknown[0]!r}. Choose from {', '.join(ROLES)}.")

    def missing_from(self, headers: Sequence[str]) -> list[str]:
        return [header for header in (*dict(self.columns).values(), *self.keys) if not places_of(header, headers)]


def places_of(wanted: str, headers: Sequence[str]) -> list[int]:
    """The columns under a header, in any case, width or spacing."""
    return [place for place, header in enumerate(headers) if _plain(header) == _plain(wanted)]


def find_roles(headers: Sequence[str], choices: Choices) -> dict[str, list[int]]:
    """The places of the columns that play each role."""
    chosen = {role: places_of(header, headers)[:1] for role, header in choices.columns}
    taken = {place for places in chosen.values() for place in places}
    ranked = defaultdict(list)
    for place, header in enumerate(map(_plain, headers)):
        role, rank = _ROLE_AND_RANK.get(_COUNTER.sub("", header), ("", 0))
        if role and place not in taken and (role in _MANY_COLUMNS or header in _ROLE_AND_RANK):
            ranked[role].append((rank, place))
    roles = {
        role: [place for _, place in found] if role in _MANY_COLUMNS else [min(found)[1]]
        for role, found in ranked.items()
    }
    if "name" in chosen:
        roles = {role: places for role, places in roles.items() if not role.endswith("_name")}
    roles |= chosen
    if (organisation := roles.pop("organisation", None)) and not has_name(roles):
        roles["name"] = organisation
    return roles


def has_name(roles: Mapping[str, list[int]]) -> bool:
    return any(roles.get(role) for role in ("name", "first_name", "last_name"))
