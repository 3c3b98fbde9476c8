"""The words of a record that help the engine to find its pages among a famous namesake's."""

import re
from itertools import chain, islice

from esperson.text.folding import tokens
from esperson.text.terms import terms_in
from esperson.values import Record

_PIECE = re.compile(r"[^,;|/()\n、。・（）]+")
_LONGEST_PHRASE = 12
# With the name's own forms, this keeps a query well within the engine's limit on clauses.
_MOST_TOKENS = 300
_DESCRIPTION_CHARACTERS = 400


def search_phrases(record: Record) -> list[str]:
    """Keys and the parts of fields as a whole, then their single words, since a page may word them otherwise."""
    fields = [*record.columns.values(), record.description[:_DESCRIPTION_CHARACTERS]]
    pieces = [piece.strip() for field in fields for piece in _PIECE.findall(field[:_DESCRIPTION_CHARACTERS])]
    words = (piece[start:end] for piece in pieces for _, start, end in terms_in(piece))
    own, phrases, room = set(tokens(record.name)), {}, _MOST_TOKENS
    for text in islice(chain(*record.keys.values(), pieces, words), _MOST_TOKENS):
        folded = tuple(tokens(text))
        if len(folded) <= min(room, _LONGEST_PHRASE) and not own.issuperset(folded) and folded not in phrases:
            phrases[folded] = text
            room -= len(folded)
    return list(phrases.values())
