"""Other names that a record gives itself without listing them: in its description, or inside its name."""

import re
import unicodedata
from collections.abc import Iterator

import regex

from esperson.names.aliases import stated_names
from esperson.names.parsing import bracketed, name_words
from esperson.names.words import is_complement, name_key
from esperson.text.folding import has_japanese
from esperson.values import Record

_READ_CHARACTERS = 600
_MOST = 40
_LONGEST = 60

_CAPITALISED = r"\p{Lu}[\p{L}\p{N}.'’&-]*+"
_PROPER = rf"{_CAPITALISED}(?: (?:(?:of|the|de|van|von|and) ){{0,2}}{_CAPITALISED}){{0,6}}"
_ENGLISH = regex.compile(
    r"\b(?i:known (?:\w+ly )?as|nicknamed?(?: is| was)?|goes by|referred to (?:\w+ly )?as|also called"
    r"|abbreviated(?: as| to)?|(?:pen|stage|ring) name|informally|officially"
    rf"|or simply|styli[sz]ed as):?,? (?:simply |just )?(?:the )?[\"“']?(?:the )?({_PROPER})[\"”']?"
    rf"(?:,? or (?:simply |just )?(?:the )?[\"“']?({_PROPER}))?"
)
_JAPANESE = re.compile(
    r"(?:愛称|通称|略称|別名|別称|旧称|旧名|あだ名|ニックネーム|芸名|本名)(?:は|:)、? ?([^。\n()]{2,60})"
    r"|(?:愛称|通称|略称|別名)、?「([^」]{2,30})」"
    r"|「([^」]{2,30})」(?:の(?:愛称|通称|名)で|とも?(?:呼ば|称さ|略さ))"
)
_JAPANESE_ENDING = re.compile(r"(?:など|等)?(?:で(?:ある|す|、.*)?|と[いも呼].*)?$")
_JAPANESE_READING = re.compile(r"[^(。\n]{1,30}\(([ぁ-ヶー・ ]{2,40})[、,)]")
_QUOTED_GIVEN_NAME = regex.compile(rf"{_CAPITALISED} [\"“]({_CAPITALISED})[\"”] ({_CAPITALISED})")
_SUBJECT = regex.compile(rf"({_PROPER})(?:, (?:Jr|Sr|Inc)\.)? +(?:\(|is |was |are |were )")
_ACRONYM = regex.compile(
    r"[^(]{3,120}\((?:[^()]{0,60}[;,] )?(\p{Lu}[\p{Lu}.&]{1,9})(?: or (\p{Lu}[\p{Lu}.]{1,9}))?[);,]"
)
_BRANCH = re.compile(r"(.{2,}) \S+(?:店|支社|支部|営業所)")


def nicknames_of(record: Record) -> list[str]:
    found = [*stated_names(record), *_in_name(record), *(_in_description(record) if record.description else ())]
    if not found:
        return found
    by_key = {name_key(name_words(name)): name.strip(" .") for name in found if 2 <= len(name.strip()) <= _LONGEST}
    by_key.pop(name_key(name_words(record.name)), None)
    return list(by_key.values())[:_MOST]


def _in_name(record: Record) -> Iterator[str]:
    if record.name.isascii():
        return
    name = " ".join(unicodedata.normalize("NFKC", record.name).split())
    if branch := _BRANCH.fullmatch(name):
        yield branch[1]
    elif name.endswith("店"):
        yield from _before_a_place(name, "".join(record.columns.values()))
    # In "Rose(ローズ)" the brackets hold the same name in another script.
    outside = has_japanese("".join(name_words(name)))
    yield from (inside for inside in bracketed(name) if has_japanese(inside) != outside or _is_hiragana(inside))


def _before_a_place(name: str, address: str) -> Iterator[str]:
    """With no space to go by, a branch's name begins with a place from its address: 魚民 in 魚民仙台国分町店."""
    for at in range(2, len(name) - 2):
        if name[at] >= "一" and name[at : at + 2] in address:
            # In 田中酒店 and 渋川食堂本店 the place is part of the shop's own name.
            yield from () if name[at - 1 : at + 1] in address else (name[:at],)
            return


def _is_hiragana(text: str) -> bool:
    return all("ぁ" <= character <= "ゖ" for character in text)


def _in_description(record: Record) -> Iterator[str]:
    text = unicodedata.normalize("NFKC", record.description[:_READ_CHARACTERS])
    if has_japanese(text[:100]):
        yield from _in_japanese(text, record.name)
    # Some tables repeat the name as a title before the first sentence.
    sentence = text.removeprefix(f"{record.name} ")
    sentence = sentence if sentence[:1].isupper() else text
    own = set(name_words(record.name))
    subject = _SUBJECT.match(sentence)
    if subject and own.intersection(name_words(subject[1])) and not is_complement(subject[1], record.name):
        yield subject[1]
    if own.intersection(name_words(sentence[:60].partition("(")[0])) and (acronym := _ACRONYM.match(sentence)):
        yield from (letters for letters in acronym.groups() if letters and _abbreviates(letters, acronym[0]))
    if (quoted := _QUOTED_GIVEN_NAME.search(sentence[:100])) and own.intersection(name_words(quoted[2])):
        yield f"{quoted[1]} {quoted[2]}"
    for found in _ENGLISH.finditer(text):
        yield from (name.partition(". ")[0] if name[-1] != "." else name for name in found.groups() if name)


def _abbreviates(letters: str, opening: str) -> bool:
    """In any order, for CERN's sake. The brackets of "Tiger Stadium (LSU)" only say whose it is."""
    capitals = {letter for letter in opening.partition(letters)[0] if letter.isupper()}
    own = [letter for letter in letters if letter.isupper()]
    return sum(letter in capitals for letter in own) * 2 >= len(own)


def _in_japanese(text: str, name: str) -> Iterator[str]:
    if (reading := _JAPANESE_READING.match(text)) and name[0] in reading[0]:
        yield reading[1]
    for found in _JAPANESE.finditer(text):
        said = next(filter(None, found.groups()))
        yield from re.findall("[「『]([^」』]+)[」』]", said) or re.split("、|または", _JAPANESE_ENDING.sub("", said))
