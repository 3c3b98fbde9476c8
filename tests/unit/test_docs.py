import re
import shlex
from dataclasses import fields
from pathlib import Path

import pytest

from esperson import GroupingSettings, Limits, LinkingSettings, Settings
from tests import cli_reference

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_cli_reference_is_current():
    assert cli_reference.PAGE.read_text("utf-8") == cli_reference.reference(), "Run: python -m tests.cli_reference"


@pytest.mark.parametrize(
    ("kind", "page"), [(Settings, "settings.md"), (GroupingSettings, "settings.md"), (LinkingSettings, "records.md")]
)
def test_every_setting_is_documented(kind, page):
    text = (ROOT / "docs" / page).read_text("utf-8")
    assert [each.name for each in fields(kind) if f"`{each.name}`" not in text] == []


def test_every_limit_is_documented():
    text = (ROOT / "docs/limits.md").read_text("utf-8")
    assert [each.name for each in fields(Limits) if f"`ESPERSON_LIMIT_{each.name.upper()}`" not in text] == []


def test_links_between_pages_resolve():
    links = [
        (page, *link) for page in PAGES for link in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text())
    ]
    assert len(links) > 20
    for page, path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), (page.name, path)
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], (
                page.name,
                anchor,
            )


def test_every_command_in_the_docs_has_the_options_that_it_is_given():
    known = {each.command_path: each.command for each in cli_reference.contexts()}
    blocks = [block for page in PAGES for block in re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL)]
    lines = [line for block in blocks for line in re.findall(r"(?:^|\| )(esperson .*)", block, re.MULTILINE)]
    assert len(lines) > 20
    for line in lines:
        words = shlex.split(line, comments=True)
        command = known.get(" ".join(words[:3])) or known[" ".join(words[:2])]
        options = {name for each in command.params for name in (*each.opts, *each.secondary_opts)}
        assert {word for word in words if re.fullmatch(r"--?[a-z][\w-]*", word)} <= options, line
