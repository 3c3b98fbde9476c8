"""Hides the markup of HTML without moving its text, so that offsets still point into the user's own file."""

import html
import re

from esperson.text.folding import has_japanese
from esperson.text.seams import Piece, are_apart, role_of

# Every branch runs to the end of the input if it is never closed, so nothing is scanned twice.
_MARKUP = re.compile(
    r"""<!--.*?(?:-->|\Z)
    | <(?P<unseen>script|style|template|rt|rp)(?=[\s>])[^>]*+(?<!/)>?.*?(?:</(?:(?P=unseen)|ruby)\s*>|\Z)
    | <(?P<closes>/)?(?P<tag>[a-z][^\s/>]*+)(?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*+>?
    | <[!?][^>]*+>?""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_REFERENCE = re.compile(r"&(?:#\d{1,8}|#x[0-9a-f]{1,8}|[a-z][a-z0-9]{1,31});", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\s(href|itemprop|class)=["']?([^"'>]*)""", re.IGNORECASE)
_INLINE = re.compile(
    "[abiqsu]|abbr|big|cite|code|em|font|mark|rb|ruby|small|span|strong|su[bp]|time|wbr", re.IGNORECASE
)
_NOT_NEWLINE = re.compile(r"[^\r\n]")
# An invisible mark that stays inside its word, and that `folding.fold` removes.
_JOINER = "\u034f"
_LONGEST_JOIN = 40  # a token has at most 64 characters, marks included


def blank_markup(source: str) -> str:
    """A string as long as `source`, with its visible text in place and blanks for the rest."""
    blanked: list[str] = []
    roles: dict[str, str] = {}
    left, blanks, opened = Piece(""), "", ("", "")
    place = 0
    for markup in [*_MARKUP.finditer(source), None]:
        if text := source[place : markup.start() if markup else None]:
            text = _REFERENCE.sub(_character, text)
            blanked += _JOINER * len(blanks) if _are_one_word(left, blanks, Piece(text, *opened)) else blanks, text
            left, blanks, opened = Piece(text), "", ("", "")
        if markup:
            place, tag = markup.end(), (markup["tag"] or "").lower()
            blank = _NOT_NEWLINE.sub(" ", markup[0])
            if tag and not _INLINE.fullmatch(tag):
                blank = "\n" + blank[1:]
            elif markup["closes"]:
                left = left._replace(tag=tag, role=roles.get(tag, ""))
            elif tag:
                roles[tag] = role_of(dict(_ATTRIBUTE.findall(markup[0])))
                opened = tag, roles[tag]
            blanks += blank
    return "".join(blanked) + blanks


def _are_one_word(left: Piece, blanks: str, right: Piece) -> bool:
    if len(blanks) > _LONGEST_JOIN or blanks.strip(" "):
        return False
    left, right = (piece._replace(text=piece.text.replace(_JOINER, "")) for piece in (left, right))
    letters = left.text[-1:] + right.text[:1]
    # Each Japanese character is a token already.
    return len(letters) == 2 and letters.isalpha() and not has_japanese(letters) and not are_apart(left, right)


def _character(reference: re.Match[str]) -> str:
    character = html.unescape(reference[0]).replace("\xa0", " ")
    inside_word = character.isalnum() or character in ("", "\xad")
    return character.strip("\xad").ljust(len(reference[0]), _JOINER if inside_word else " ")
