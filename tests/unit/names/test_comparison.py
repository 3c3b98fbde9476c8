import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from esperson.features.records.lookups import close_lookup, name_fields, wide_lookup
from esperson.names import Relation, are_in_conflict, compare, parse_name
from esperson.names.near_keys import sought_slip_keys, stored_slip_keys
from esperson.store import record_queries

pytestmark = pytest.mark.once

PEOPLE = [
    ("Crane, Ida", "Ida Crane", "SAME"),
    ("Dr. Ida Crane", "IDA CRANE", "SAME"),
    ("Juergen Koehler", "Jürgen Köhler", "SAME"),
    ("Rosa Vanderberg", "Rosa van der Berg", "SAME"),
    ("Xiao-Ming Zhou", "Xiaoming Zhou", "SAME"),
    ("Peggy Crane", "Margaret Crane", "NICKNAME"),
    ("Theodore R. Crane", "Ted Crane", "NICKNAME"),
    ("Crane IM", "Ida Marie Crane", "INITIALS"),
    ("Ida Marie Crane", "I. M. Crane", "INITIALS"),
    ("Mayor Ida Crane", "Ida M. Crane", "VARIANT"),
    ("Otis Crane", "Otis Crane Jr.", "VARIANT"),
    ("Scott Harlan", "F. Scott Harlan", "VARIANT"),
    ("Luis Ruiz", "RUIZ PARDO, Luis Miguel", "VARIANT"),
    ("Zhou Xiaoming", "Xiaoming Zhou", "VARIANT"),
    ("Kouhei Ohtsuka", "Kōhei Otsuka", "VARIANT"),
    ("Sinzi Matumoto", "Shinji Matsumoto", "VARIANT"),
    ("Hussein El-Khatib", "Husayn Khateeb", "VARIANT"),
    ("Abdul Kareem Nasser", "Abdelkarim Nasir", "VARIANT"),
    ("Yevgeny Zhukovsky", "ЖУКОВСКИЙ Евгений Петрович", "VARIANT"),
    ("Ryoko Hattori", "はっとり りょうこ", "VARIANT"),
    ("山本花子教授", "山本 花子", "SAME"),
    ("Crane", "Ida Crane", "ENDING"),
    ("Van Doren", "Ida van Doren", "ENDING"),
    ("Ruiz Pardo", "Luis Ruiz Pardo", "ENDING"),
    ("Norwegian Ida Crane", "Ida Crane", "LONGER"),
    ("R. Crane", "Bob Crane", "INITIALS"),
    ("Park Ji-hoon", "Ji Hoon Park", "VARIANT"),
    ("Valentina Gorina", "ГОРИНА Валентина Петровна", "VARIANT"),
    ("山本", "山本花子", "BEGINNING"),
    ("Stephaine Crane", "Stephanie Crane", "MISSPELT"),
    ("Ida Hollingswroth", "Ida M. Hollingsworth", "MISSPELT"),
    ("Ida Wiliams", "Ida Williams", "MISSPELT"),
    ("Shiela Crane", "Sheila Crane", "MISSPELT"),
    ("Vera Roschina", "Вера Рощина", "VARIANT"),
    ("メアリー・ジョンソン", "Mary Johnson", "SOUND"),
]
THINGS = [
    ("Tarn GmbH", "Tarn Ltd", "SAME"),
    ("PAO Polyus", "Public Joint Stock Company Polyus", "SAME"),
    ("Tarn Intl Fund 4", "Tarn International Fund IV, L.P.", "VARIANT"),
    ("Tarn Bros. & Sons", "Tarn Brothers and Sons", "VARIANT"),
    ("Tarn", "Tarn Holdings", "BEGINNING"),
    ("U.S. Tarn Institute", "United States Tarn Institute", "VARIANT"),
    ("Tarn Mine", "Tarn Mine disaster", "BEGINNING"),
    ("Tarn river", "Tarn", "LONGER"),
    ("Tarn S.p.A.", "Tarn", "SAME"),
    ("Moor A.Ş.", "Moor Anonim Şirketi", "SAME"),
    ("NHM", "Natural History Museum", "ACRONYM"),
    ("Hollingswroth Shipping", "Hollingsworth Shipping", "MISSPELT"),
    ("みどり鮨 栄町店", "みどり寿司栄町店", "VARIANT"),
    ("みどり寿司", "みどり寿司 栄町店", "BEGINNING"),
    ("ルビー珈琲 栄町店", "ルビーコーヒー 栄町店", "VARIANT"),
    ("ルビーバガーー 栄町店", "ルビーバーガー 栄町店", "VARIANT"),
    ("バー イースト", "Bar East", "SOUND"),
]
CONFLICTS = [
    ("Paula Crane", "Paul Crane", "given name"),
    ("Christina Crane", "Christine Crane", "given name"),
    ("Ruth M. Crane", "Ida M. Crane", "given name"),
    ("Jean-Luc Morel", "Jean-Marc Morel", "given name"),
    ("Ming Zhou", "Xiao-Ming Zhou", "given name"),
    ("Mahmoud Khatib", "Muhammad Khatib", "given name"),
    ("Kenji Otsuka", "Kenzo Otsuka", "given name"),
    ("Peter John Crane", "John Crane", "given name"),
    ("Jon Kato", "John Kato", "given name"),
    ("Ji-sun Park", "Ji-sung Park", "name"),
    ("Tran Thi Minh", "Tran Van Minh", "middle name"),
    ("Olaf VII", "Olaf VIII", "number"),
    ("Tarn (Leeds) Ltd", "Tarn (York) Ltd", "brackets"),
    ("Ida Hansen", "Ida Hanson", "family name"),
    ("Ida Garris", "Ida Harris", "family name"),
    ("Kirsten Crane", "Kristen Crane", "given name"),
    ("Xu Na", "Xu Nan", "name"),
    ("Moor Airlines", "Moor Holdings", "word"),
    ("Moor Fund XXIII", "Moor Fund XXII", "number"),
    ("ALF Holdings", "ALI Holdings", "another name"),
    ("Hao Chang", "Hao Cheng", "family name"),
    ("Sasha Orlova", "Sasha Orlov", "family name"),
    ("Dana More", "Dana Moore", "family name"),
    ("Luis Ruiz Soto", "Luis Ruiz Pardo", "family name"),
    ("Ida R. Crane", "Ida Marie Crane", "middle name"),
    ("Ivan Ilyich Orlov", "Ivan Petrovich Orlov", "patronymic"),
    ("Otis Crane III", "Otis Crane Jr.", "generation"),
    ("三代目中村勘助", "二代目 中村勘助", "generation"),
    ("Thomas Martin", "Martin Thomas", "order"),
    ("Ida Crane", "Ida", "only a given name"),
    ("山本花代", "山本 花子", "given name"),
    ("山本太一郎", "山本太一", "given name"),
    ("大山本太一", "山本 太一", "family name"),
    ("Ida Crane", "IDA LLC", "a person against a company"),
    ("Ida Crane Ltd", "Ms Ida Crane", "a person against a company"),
    ("East Tarn Water", "West Tarn Water", "direction"),
    ("Tarn Fund V", "Tarn Fund IV", "number"),
    ("Tarn Fund II", "Tarn Fund", "number"),
    ("Tarn Shipping Ltd", "Tarn Insurance Ltd", "word"),
    ("Moor Global Trading LLC", "Tarn Global Trading LLC", "another name"),
    ("みどり寿司 駅南店", "みどり寿司 駅北店", "branch"),
    ("みどり寿司 本店", "みどり寿司 本庄店", "branch"),
    ("みどり寿司 栄町店", "みどり寿司", "branch"),
    ("第二みどり食堂", "第一みどり食堂", "number"),
]
WORDS = (
    "Ida Bill William Crane Li Xu van J. JA Jr. II LLC North Bank , 山本 花子 さん 店 ルビー Орлов Al- O'Neil 2 & ー"
)
NAMES = st.lists(st.sampled_from(WORDS.split()), max_size=5).map(" ".join) | st.text(max_size=20)
KINDS = st.sampled_from([None, "person", "organisation"])
COMPATIBLE = [
    (*case, kind)
    for cases, kinds in ((PEOPLE, ["person", None]), (THINGS, ["organisation", None]))
    for case in cases
    for kind in kinds
]


@pytest.mark.parametrize(("written", "listed", "relation", "kind"), COMPATIBLE)
def test_other_forms_of_one_name(written, listed, relation, kind):
    found = compare(parse_name(written), parse_name(listed, kind))
    if kind or not parse_name(listed).japanese:
        assert found.relation is Relation[relation]
    assert not found.conflicts


@pytest.mark.parametrize(("written", "listed", "reason"), CONFLICTS)
def test_a_conflict_says_why(written, listed, reason):
    found = compare(parse_name(written), parse_name(listed))
    assert found.verdict == "conflicting"
    assert reason in found.reason


def test_the_closest_of_several_names_counts():
    listed = parse_name("Ida Crane").with_aliases(["Margaret Moss"])
    assert compare(parse_name("Peggy Moss"), listed).relation is Relation.NICKNAME
    assert compare(parse_name("Peggy Crane"), listed).conflicts


@given(NAMES, NAMES, KINDS)
def test_any_two_names_can_be_compared(one, other, kind):
    one, other = parse_name(one), parse_name(other, kind)
    assert 0 <= compare(one, other).similarity <= 1
    assert are_in_conflict(one, other) == are_in_conflict(other, one)


@given(NAMES.filter(str.strip), KINDS)
def test_a_name_is_the_same_as_itself(text, kind):
    assert compare(parse_name(text, kind), parse_name(text, kind)).verdict == "same"


@given(st.text("abc", min_size=3, max_size=25), st.data())
def test_spellings_one_slip_apart_share_a_key(stored, data):
    at = data.draw(st.integers(0, len(stored) - 1))
    ends = [stored[at + 1 :], "x" + stored[at + 1 :], "x" + stored[at:], stored[at : at + 2][::-1] + stored[at + 2 :]]
    written = stored[:at] + data.draw(st.sampled_from(ends))
    assert OSA.distance(stored, written) <= 1
    assert set(sought_slip_keys(written)) & set(stored_slip_keys(stored))


@given(NAMES.filter(str.strip), KINDS)
def test_any_name_can_be_stored_and_looked_up_with_no_expensive_query(text, kind):
    name = parse_name(text)
    lookup = wide_lookup(close_lookup(name), name, in_japanese=True)._replace(context=("nurse",))
    assert set(lookup.keys) & set(name_fields([parse_name(text, kind)], [], described=True, japanese=True)["name_keys"])
    assert _keys_in(record_queries.candidates(lookup, 20)).isdisjoint(
        {"fuzzy", "fuzziness", "prefix", "wildcard", "regexp"}
    )


def _keys_in(body):
    if isinstance(body, dict):
        return set(body).union(*map(_keys_in, body.values()))
    return set().union(*map(_keys_in, body)) if isinstance(body, list) else set()
