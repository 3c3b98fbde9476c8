"""Streams the values of JSON Lines, of a JSON array, or of indented objects that follow one another."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeVar

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.fields import too_deep
from esperson.sources.streams import check_decoded, check_item_size, check_page_size, lines
from esperson.values import Problem

Item = TypeVar("Item")

# Unlike orjson, this keeps long numeric ids exact, and takes the NaN and raw tabs that scripts write.
_DECODER = json.JSONDecoder(strict=False)
_SPREAD_OVER_LINES = re.compile(r"\s*(?:\[|\{[ \t]*[\r\n])")
_BETWEEN_VALUES = " \t\r\n,\ufeff\x1a"
_NEXT_VALUE = re.compile(f"[^{_BETWEEN_VALUES}]")


def json_rows(
    blocks: Iterator[str], file: str, limits: Limits, build: Callable[[object], Item]
) -> Iterator[Item | Problem]:
    """What `build` makes of each value, or why it cannot be used."""
    first = next(blocks, "")
    split = _spread_values if _SPREAD_OVER_LINES.match(first) else _line_values
    for number, source in split(chain([first], blocks), limits):
        try:
            yield build(_parse(source, limits))
        except InputError as error:
            yield Problem(f"{file}:{number}", str(error))


def _parse(source: str, limits: Limits) -> object:
    check_page_size(len(source) // 2, limits)  # escapes make JSON longer than its content
    check_decoded(source)
    try:
        return _DECODER.decode(source)
    except RecursionError:
        raise too_deep(limits) from None
    except ValueError as error:
        raise InputError(f"This is not valid JSON ({_reason(error)}). Write one JSON object on each line.") from None


def _reason(error: ValueError) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return "a number is too long"
    return f"{error.msg.removesuffix(' at')} at column {error.colno}"


def _line_values(blocks: Iterable[str], limits: Limits) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines(blocks, limits), 1):
        if source := line.strip(_BETWEEN_VALUES):
            yield number, source


def _spread_values(blocks: Iterator[str], limits: Limits) -> Iterator[tuple[int, str]]:
    text, place, number, in_array = "", 0, 1, False
    while True:
        found = _NEXT_VALUE.search(text, place)
        start = found.start() if found else len(text)
        number += text.count("\n", place, start)
        place = start
        if found and found[0] == ("]" if in_array else "["):
            place, in_array = place + 1, not in_array
            continue
        try:
            end = _DECODER.raw_decode(text, place)[1]
        except RecursionError:
            raise too_deep(limits) from None
        except ValueError as error:
            check_item_size(len(text) - place, limits)
            if _ran_out(error, text) and (more := _at_least(len(text) - place, blocks)):
                text, place = text[place:] + more, 0
                continue
            if found or in_array:
                raise InputError(
                    f"The JSON is broken or cut short from line {number} on ({_reason(error)}). Repair it there."
                ) from None
            return
        yield number, text[place:end]
        number += text.count("\n", place, end)
        place = end


def _ran_out(error: ValueError, text: str) -> bool:
    """Whether more text could mend the error. It may have been cut within a string, an escape or a keyword."""
    return isinstance(error, json.JSONDecodeError) and (
        error.msg.startswith("Unterminated") or len(text) - error.pos <= len(r"\ud800\udc00")
    )


def _at_least(size: int, blocks: Iterator[str]) -> str:
    """Doubling the text before each new attempt keeps the time linear for one huge value."""
    taken = []
    for block in blocks:
        taken.append(block)
        if (size := size - len(block)) < 0:
            break
    return "".join(taken)
