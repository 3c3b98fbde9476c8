"""Hides the markup of HTML without moving its text, so that offsets still point into the user's own file."""

import html
import re

# Every branch runs to the end of the input if it is never closed, so nothing is scanned twice.
_MARKUP = re.compile(
    r"""<!--.*?(?:-->|\Z)
    | <(?P<unseen>script|style|template|rt|rp)(?=[\s>])[^>]*+(?<!/)>?.*?(?:</(?:(?P=unseen)|ruby)\s*>|\Z)
    | </?(?P<tag>[a-z][^\s/>]*+)(?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*+>?
    | <[!?][^>]*+>?
    | (?P<reference>&(?:\#\d{1,8}|\#x[0-9a-f]{1,8}|[a-z][a-z0-9]{1,31});)""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_INLINE = re.compile(
    "[abiqsu]|abbr|big|cite|code|em|font|mark|rb|ruby|small|span|strong|su[bp]|time|wbr", re.IGNORECASE
)
_NOT_NEWLINE = re.compile(r"[^\r\n]")
# An invisible mark that stays inside its word, and that `spelling.fold` removes.
_JOINER = "\u034f"


def blank_markup(source: str) -> str:
    """A string as long as `source`, with its visible text in place and blanks for the rest."""
    return _MARKUP.sub(_blank, source)


def _blank(markup: re.Match[str]) -> str:
    if markup["reference"]:
        character = html.unescape(markup[0]).replace("\xa0", " ")
        inside_word = character.isalnum() or character in ("", "\xad")
        return character.strip("\xad").ljust(len(markup[0]), _JOINER if inside_word else " ")
    blanks = _NOT_NEWLINE.sub(" ", markup[0])
    starts_line = markup["tag"] and not _INLINE.fullmatch(markup["tag"])
    return "\n" + blanks[1:] if starts_line else blanks
