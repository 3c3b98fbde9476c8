"""Linking through the real engine and the real models."""

import re

import pytest

from esperson.api.link.groups import group_linker
from esperson.errors import InputError, NotFoundError
from esperson.linking.excerpts import Excerpt
from esperson.linking.settings import LinkingSettings
from esperson.values import Page, Record, Span, Text


def person(id_, name, occupation, employer, city, **more):
    return Record(id_, name, columns={"occupation": occupation, "employer": employer, "city": city}, **more)


def shop(id_, name, address, phone=None, **more):
    return Record(id_, name, keys={"phone": (phone,)} if phone else {}, columns={"address": address}, **more)


RECORDS = [
    person("doctor", "John Smith", "cardiologist", "Mercy Hospital", "Boston", keys={"phone": ("617-555-0134",)}),
    person("musician", "John Smith", "jazz guitarist", "Verve", "Chicago", keys={"email": ("js@verve.example",)}),
    person("maria", "Maria Garcia", "architect", "Foster Studio", "Madrid"),
    person("jurgen", "Jürgen Müller", "physicist", "CERN", "Geneva"),
    Record("ibm", "International Business Machines Corp.", description="Computer maker, nicknamed Big Blue."),
    Record("nations", "United Nations", description="The United Nations is an international organization."),
    Record("state", "California", description="California is a state on the Pacific coast."),
    Record("vail-co", "Vail, Colorado", description="Vail is a town in Eagle County."),
    Record("vail-ia", "Vail, Iowa", description="Vail is a town in Crawford County."),
    Record("music", "Music of Sichuan", description="Sichuan is a province of China with a long history of folk song."),
    Record("cornell", "Cornell University", description="Cornell University is a university in Ithaca."),
    Record("press", "Cornell University Press", description="Cornell University Press is a publisher in Ithaca."),
    Record("pizza", "Boston Pizza", keys={"phone": ("617-555-0199",)}),
    Record("yamada", "山田 太郎", readings=("やまだ たろう",), columns={"職業": "弁護士"}),
    Record("syntax", 'A "OR" B* (x):{1}'),
    shop("chain", "株式会社ジョイフル", "大分県大分市三川新町"),
    shop("saga", "ジョイフル 佐賀大町店", "佐賀県杵島郡大町町275", parent="chain"),
    shop("beppu", "ジョイフル 別府店", "大分県別府市北浜1-2-3", parent="chain"),
    shop("tokyo", "福寿司", "東京都台東区浅草2-3", "03-1111-2222"),
    shop("osaka", "福寿司", "大阪府大阪市北区梅田1-1", "06-1111-2222"),
    shop("east", "松月", "千葉県柏市", "0120-111-222"),
    shop("west", "松月", "広島県呉市", "0120-111-222"),
    shop("lumiere", "Cafe Lumiere", "東京都渋谷区神南1-2"),
    shop("rakuen", "楽縁", "佐賀県東松浦郡玄海町"),
    shop("today", "今日", "京都府京都市"),
    *(
        person(f"kim{at}", "Pat Kim", "clerk", f"Branch {at + 100}", "Seoul", keys={"badge": (f"K-9{at:04}",)})
        for at in range(500)
    ),
    *(Record(f"longer{at}", f"Rose Garden {at}") for at in range(60)),
    Record("rose", "Rose Garden"),
]


@pytest.fixture(scope="module")
def table(esperson):
    assert esperson.load_records(RECORDS, collection="linking").written == len(RECORDS)
    yield "linking"
    esperson.delete_collection("linking")


def marked(text):
    """The mentions are in «»."""
    spans, plain = [], ""
    for piece in text.split("«"):
        mention, closed, rest = piece.partition("»")
        if closed:
            spans.append(Span(len(plain), len(plain) + len(mention)))
        plain += mention + rest
    return Text("text", plain, tuple(spans))


def records_of(esperson, collection, text, method="default"):
    (linked,) = esperson.link(marked(text), collection=collection, method=method)
    return [mention.record for mention in linked.mentions]


@pytest.mark.parametrize(
    ("mention", "record"),
    [
        ("Garcia, Maria", "maria"),
        ("M. Garcia", "maria"),
        ("Maria L. Garcia", "maria"),
        ("Garcia", "maria"),
        ("Maira Garcia", "maria"),
        ("Maria Garcya", "maria"),
        ("Juergen Mueller", "jurgen"),
        ("Jurgen Muller", "jurgen"),
        ("Ju\u0308rgen Mu\u0308ller", "jurgen"),
        ("IBM", "ibm"),
        ("U.N.", "nations"),
        ("Calif.", "state"),
        ("International Business Machines, Inc.", "ibm"),
        ("Big Blue", "ibm"),
        ("山田太郎", "yamada"),
        ("太郎 山田", "yamada"),
        ("ヤマダタロウ", "yamada"),
        ("Taro Yamada", "yamada"),
        ("(株)ｼﾞｮｲﾌﾙ", "chain"),
        ("カフェ・ルミエール", "lumiere"),
        ("Ｃａｆｅ　Ｌｕｍｉｅｒｅ", "lumiere"),
        ('A "OR" B* (x):{1}', "syntax"),
        ("Rose Garden", "rose"),
    ],
)
def test_the_record_is_the_first_candidate(esperson, table, mention, record):
    (linked,) = esperson.link(marked(f"«{mention}»"), collection=table)
    assert [candidate.id for candidate in linked.mentions[0].candidates][:1] == [record]


@pytest.mark.parametrize("method", ["default", "paper"])
@pytest.mark.parametrize(
    ("text", "record"),
    [
        ("«John Smith», a cardiologist, spoke at the hospital.", "doctor"),
        ("«John Smith» played jazz guitar all night.", "musician"),
        ("«John Smith» scored twice for Leeds United.", None),
        ("The jazz guitarist «John Smith» is on (617) 555 0134.", "doctor"),
        ("Write to «John Smith» at JS@verve.example.", "musician"),
        ("浅草の«福寿司»に行った。", "tokyo"),
        ("«福寿司»の電話は０６（１１１１）２２２２です。", "osaka"),
        ("«福寿司»は美味しい。", None),
        ("«松月»の電話は0120-111-222です。", None),
        ("«Pat Kim» wore badge K-90437.", "kim437"),
        ("«Pat Kim» works at branch 512.", "kim412"),
        ("«Nobody Known» is a cardiologist.", None),
    ],
)
def test_keys_and_context_choose_among_namesakes(esperson, table, text, record, method):
    assert records_of(esperson, table, text, method) == [record]


@pytest.mark.parametrize(
    ("text", "records"),
    [
        ("«Maria Garcia», a plumber, won the marathon in Nairobi.", [None]),
        ("«John Smith» is a cardiologist. Later «Smith» left.", ["doctor", "doctor"]),
        ("«Pedro Garcia» is an architect in Madrid. «Garcia» is tall.", [None, None]),
        ("«Boston Pizza» in «Boston» is on 617-555-0199.", ["pizza", None]),
        ("Chief Architect «Dame Maria Garcia» spoke in Madrid.", ["maria"]),
        ("«Ana Maria Garcia» thanked the volunteers.", [None]),
        ("They skied at «Vail», Colo., last week.", ["vail-co"]),
        ("Pandas live in China, in the province of «Sichuan».", [None]),
        ("«ジョイフル»は安い。", ["chain"]),
        ("別府の«ジョイフル»で夕食。", ["beppu"]),
        ("«福寿司» 06-1111-2222\n«福寿司» 03-1111-2222", ["osaka", "tokyo"]),
        ("« » «!!!»", [None, None]),
    ],
)
def test_the_default_method_reads_the_whole_text(esperson, table, text, records):
    assert records_of(esperson, table, text) == records


def test_a_longer_name_nearby_does_not_displace_an_exact_one(esperson, table):
    text = marked("She taught at «Cornell University», and wrote for «Cornell University Press».")
    (linked,) = esperson.link(text, collection=table)
    assert [mention.candidates[0].id for mention in linked.mentions] == ["cornell", "press"]


def test_mentions_are_found_with_their_evidence(esperson, table):
    texts = [
        "😀 John Smith is a cardiologist in Boston.",
        "今日は楽縁でランチをして、神南のカフェルミエールでお茶をした。",
        "",
    ]
    english, japanese, empty = esperson.link(texts, collection=table)
    first = english.mentions[0]
    assert (first.start, first.end, first.record) == (2, 12, "doctor")
    assert set(first.candidates[0].terms) == {"cardiologist", "Boston"}
    assert {each.text: each.record for each in japanese.mentions if each.record} == {
        "楽縁": "rakuen",
        "カフェルミエール": "lumiere",
    }
    assert empty.mentions == ()


def test_a_surname_is_found_after_its_full_name(esperson, collection):
    esperson.load_records([person("1", "Priya Raman", "nurse", "St Aldric Hospital", "Leeds")], collection=collection)
    text = "Dr. Priya Raman of St Aldric Hospital met Tom O'Hara in Nairobi. Raman flew home to Leeds."
    (linked,) = esperson.link(text, collection=collection)
    assert [each.text for each in linked.mentions if each.record] == ["Priya Raman", "Raman"]


def test_an_answer_does_not_depend_on_its_batch(esperson, table):
    texts = [Text(str(at), f"Pat Kim works at branch {at + 100}.", (Span(0, 7),)) for at in range(300)]
    linked = esperson.link(texts, collection=table)
    assert [text.mentions[0].record for text in linked] == [f"kim{at}" for at in range(300)]
    assert esperson.link(texts[170], collection=table) == [linked[170]]


def test_bad_requests_are_named(esperson, table, collection):
    with pytest.raises(NotFoundError, match="records load"):
        esperson.link("Ann", collection=collection)
    with pytest.raises(InputError, match="outside"):
        esperson.link(Text("1", "Ann", (Span(0, 9),)), collection=table)


@pytest.mark.parametrize("pages_first", [True, False])
def test_pages_with_a_records_key_are_its_context_until_deleted(esperson, collection, pages_first):
    records = [Record(id_, "Corner Cafe", keys={"phone": (f"212-555-010{id_}",)}) for id_ in "12"]
    page = Page("review", text="Corner Cafe bakes cardamom buns and sourdough. Call (212) 555-0102.")
    steps = [
        lambda: esperson.index([page], collection=collection),
        lambda: esperson.load_records(records, collection=collection),
    ]
    for step in steps if pages_first else reversed(steps):
        step()
    text = "The cardamom buns at «Corner Cafe» are famous."
    assert records_of(esperson, collection, text) == ["2"]
    esperson.delete_pages(["review"], collection=collection)
    assert records_of(esperson, collection, text) == [None]


@pytest.mark.parametrize(
    ("name", "contexts"),
    [
        (
            "John Smith",
            {
                "Dr John Smith joined the cardiology unit of Mercy Hospital.": "doctor",
                "Boston cardiologist John Smith on statins": "doctor",
                "John Smith, plumber, has served Boston since 1990.": None,
                "Contact John Smith: js@verve.example": "musician",
                "": None,
            },
        ),
        ("Maria Garcia", {"Maria Garcia is an architect in Madrid.": "maria", "Maria Garcia won a marathon.": None}),
        ("Maria Garcia", {"Maria Garcia sells flowers in Madrid.": None}),
        ("Jurgen Muller", {"The physicist Jurgen Muller works in Geneva.": "jurgen"}),
        ("山田太郎", {"弁護士の山田太郎が講演した。": "yamada", "山田太郎がホームランを打った。": None}),
        ("Nobody Known", {"A cardiologist in Boston": None}),
    ],
)
def test_groups_link_only_to_the_record_that_they_are_about(workspace, table, name, contexts):
    linker = group_linker(workspace, workspace.indices.find("records", table), None, name, LinkingSettings())
    links = linker([[Excerpt(text, [Span(*found.span()) for found in re.finditer(name, text)])] for text in contexts])
    assert [link.record and link.record.id for link in links] == list(contexts.values())
