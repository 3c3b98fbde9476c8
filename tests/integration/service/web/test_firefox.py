import pytest

from tests.firefox import firefox
from tests.serving import NAME

pytestmark = pytest.mark.once

ENTER, ESCAPE = "\ue007", "\ue00c"


def test_each_view_works_in_firefox(service, demo, tmp_path):
    with firefox(tmp_path) as tab:
        tab.open(f"{service.url}/?collection={demo}")
        tab.find("h2", "One name, many people")
        tab.type(f"{NAME}{ENTER}")
        tab.click(".hit .title")
        tab.find("dialog .features .chip")
        tab.type(ESCAPE)
        tab.find("body:not(:has(dialog[open]))")
        tab.click(".people .title")
        tab.find(".timeline time")

        tab.click("nav a", "Screen")
        tab.find("#screen-summary", "records screened")
        tab.click(".screened .button")
        tab.find(".card.match")
        tab.type("jc")
        tab.find(".decisions", "Confirm")
        tab.type("u")
        tab.find("#toast", "Undone")

        tab.click("nav a", "Link text")
        tab.click("textarea")
        tab.type(f"Jazz pianist {NAME} has an album on Halyard Records.")
        tab.click("button", "Link mentions")
        tab.find(".chosen", "0187")
        tab.click("nav a", "Add data")
        tab.find("#target-size", "pages and")
    assert not tab.errors
