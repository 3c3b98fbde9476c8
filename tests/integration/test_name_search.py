"""Which pages a search finds."""

import unicodedata
from dataclasses import replace

import pytest

from esperson import Esperson, Filters, Limits
from esperson.errors import InputError, LimitError, NotFoundError
from esperson.text.folding import tokens
from tests.namesakes import found_ids

COLLECTION = "spellings"
TEXTS = {
    "plain": "The prize went to John Smith for his violins.",
    "reversed": "Authors: Smith, John (1999).",
    "initial": "A talk by John Q. Smith on beekeeping.",
    "other initial": "John R. Smith sells tractors.",
    "junior": "John Smith Jr. took over the shipyard.",
    "two people": "John met Smith. Mary Smith, John Adams and others came.",
    "accents": "José Núñez paints murals.",
    "no accents": "Jose Nunez repairs clocks.",
    "decomposed": unicodedata.normalize("NFD", "José Núñez keeps goats."),
    "umlaut": "The referee was Jörg Müller of Bremen.",
    "umlaut again": "Our sommelier, Jörg Müller, chose the wine.",
    "spelt out": "Joerg Mueller designs bridges.",
    "not an umlaut": "Ask Jon Baur about it.",
    "kanji": "田中太郎は京都の医師です。",
    "kanji spaced": "講師：田中\u3000太郎（弁護士）",
    "kanji other": "田中花子と山田太郎が結婚した。",
    "old kanji": "髙橋一郎が優勝した。",
    "apostrophe": "Sean O'Brien's boat sank.",
    "curly": "Sean O’Brien teaches Latin.",
    "no apostrophe": "Sean OBrien drives a crane.",
    "hyphen": "Mary-Jane Okafor-Lind runs marathons.",
    "no hyphen": "Mary Jane Okafor Lind audits banks.",
    "one word": "The singer Zendara is on tour.",
    "common words": "The goalkeeper Will May saved a penalty.",
    "not a name": "Let them do as they will. May is a long month.",
}
DATED = [
    {"id": "february", "date": "2024-02-29T23:59:59", "url": "https://www.herald.example/a", "desk": "News"},
    {"id": "first", "date": "2024-03-01", "url": "https://sport.herald.example:8443/b", "desk": "sport", "year": 7},
    {"id": "last", "date": "2024-03-31T18:30:00", "url": "https://notherald.example/", "tags": ["ice", "cup"]},
    {"id": "april", "date": "2024-04-01", "meta": {"by": {"name": "Zoë"}}, "title": "Curling final in 札幌"},
    {"id": "undated", "title": "Curling"},
]
SMITHS = {"plain", "reversed", "initial", "other initial", "junior"}


@pytest.fixture(scope="module")
def search(esperson):
    pages = [{"id": id_, "text": text} for id_, text in TEXTS.items()]
    pages += [{"text": "Ada Quill was there.", **page} for page in DATED]
    assert not esperson.index(pages, collection=COLLECTION).problems
    return lambda name, **options: esperson.search(name, collection=COLLECTION, **options)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["John Smith", "john  SMITH", "Smith, John", "Dr. John Smith", "John Smith, Jr."], SMITHS),
        (['"John Smith"', "+John -Smith*", "(John) [Smith]~^", "John\\ Smith/", "{Ｊｏｈｎ}: Smith?"], SMITHS),
        (["John Q. Smith", "Smith, John Quincy"], SMITHS - {"other initial"}),
        (
            ["José Núñez", "Jose Nunez", unicodedata.normalize("NFD", "José Núñez")],
            {"accents", "no accents", "decomposed"},
        ),
        (["Jörg Müller", "Joerg Mueller"], {"umlaut", "umlaut again", "spelt out"}),
        (["田中太郎", "田中 太郎", "田中\u3000太郎"], {"kanji", "kanji spaced"}),
        (["高橋一郎"], {"old kanji"}),
        (["Sean O'Brien", "Sean O’Brien", "Sean OBrien", "O'Brien, Sean"], {"apostrophe", "curly", "no apostrophe"}),
        (["Mary-Jane Okafor-Lind", "Mary Jane Okafor Lind"], {"hyphen", "no hyphen"}),
        (["Zendara"], {"one word"}),
        (["Will May"], {"common words"}),
        (["Jon Bauer", "John Smith OR Zendara", "terms:smith", "Smi*"], set()),
    ],
)
def test_a_name_is_found_as_pages_spell_it_and_is_never_evidence(search, names, expected):
    for name in names:
        found = search(name)
        assert found_ids(found) == expected, name
        assert found.total == found.grouped == len(expected)
        # These pages have nothing but the name in common.
        assert len(found.groups) == len(expected), name
        assert all(hit.marks for group in found.groups for hit in group.hits), name
        said = {token for group in found.groups for each in group.evidence for token in tokens(each.text)}
        assert said.isdisjoint(set(tokens(name)) - {"jr"}), name


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        (Filters(words="curling"), {"april", "undated"}),
        (Filters(words='FINAL "curling" 札幌'), {"april"}),
        (Filters(words="curling absent"), set()),
        (Filters(until="2024-03-31"), {"february", "first", "last"}),
        (Filters(until="2024-03-31T12:00"), {"february", "first"}),
        (Filters(since="2024-02-29", until="2024-02-29"), {"february"}),
        (Filters(since="2024-03", until="2024-03"), {"first", "last"}),
        (Filters(since="2024", until="2024"), {"february", "first", "last", "april"}),
        (Filters(since="1 April 2024"), {"april"}),
        (Filters(site="herald.example"), {"february", "first"}),
        (Filters(site="https://Sport.Herald.example/x"), {"first"}),
        (Filters(meta={"desk": "news"}), {"february"}),
        (Filters(meta={"year": "7", "desk": "sport"}), {"first"}),
        (Filters(meta={"tags": ["cup", "ice"]}), {"last"}),
        (Filters(meta={"by.name": "Zoe"}), {"april"}),
        (Filters(site="herald.example", since="2024-03"), {"first"}),
    ],
)
def test_filters_narrow_a_search(search, filters, expected):
    assert found_ids(search("Ada Quill", filters=filters)) == expected


def test_the_best_hits_are_grouped_and_the_rest_counted(search):
    ranks = {hit.id: hit.rank for group in search("John Smith").groups for hit in group.hits}
    found = search("John Smith", size=2)
    assert (found.total, found.grouped) == (5, 2)
    assert found_ids(found) == {id_ for id_, rank in ranks.items() if rank <= 2}


@pytest.mark.parametrize(
    ("name", "options", "error", "remedy"),
    [
        ('"*?"', {}, InputError, "John Smith"),
        ("x" * 201, {}, LimitError, "ESPERSON_LIMIT_NAME_CHARACTERS"),
        ("Ada Quill", {"size": 5001}, LimitError, "ESPERSON_LIMIT_HITS"),
        ("Ada Quill", {"size": 0}, InputError, "one hit or more"),
        ("Ada Quill", {"method": "best"}, InputError, "'paper'"),
        ("Ada Quill", {"filters": Filters(words="x " * 101)}, LimitError, "Use fewer"),
        ("Ada Quill", {"filters": Filters(until="03/04/2024")}, InputError, "year first"),
        ("Ada Quill", {"filters": Filters(site="not a site")}, InputError, "host name"),
    ],
)
def test_a_bad_search_is_refused_with_the_remedy(search, name, options, error, remedy):
    with pytest.raises(error, match=remedy):
        search(name, **options)


@pytest.mark.parametrize("name", ["ö'x " * 50, "田" * 200])
def test_a_search_at_the_limits_is_answered(search, name):
    assert search(name, size=5000, filters=Filters(words="札 " * 100)).groups == ()


def test_too_many_given_hits_are_refused(settings):
    with Esperson(replace(settings, limits=Limits(hits=2))) as limited, pytest.raises(LimitError, match="At most 2"):
        limited.rerank(({"text": f"Ada Quill {number}"} for number in range(10**9)), "Ada Quill")


def test_a_missing_collection_says_how_to_make_it(esperson, collection):
    with pytest.raises(NotFoundError, match=f"esperson index -c {collection}"):
        esperson.search("Ada Quill", collection=collection)
