"""Users' files, from the command line to the hits."""

import pytest

pytestmark = pytest.mark.once


def test_a_page_that_swells_when_normalised_is_indexed(esperson, collection):
    text = "\n".join(f"森川一郎は東京の医師です{number}。" + "ﷺ㌖" * 400 for number in range(6))
    report = esperson.index({"id": "1", "text": text}, collection=collection, language="ja")
    assert (report.written, report.problems) == (1, [])
    assert esperson.search("森川一郎", collection=collection).total == 1
