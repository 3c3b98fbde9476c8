import re

import pytest
from playwright.sync_api import expect

from tests.serving import NAME

pytestmark = pytest.mark.once

LINK = re.compile(r"/link\?")
POST = f"😀 Jazz pianist {NAME} has an album on Halyard Records. <img src=x onerror=alert(1)>"


def link(page, text):
    page.get_by_role("textbox").fill(text)
    page.keyboard.press("Control+Enter")


def test_a_text_is_linked_and_outlasts_a_reload_and_the_logo(page, people):
    page.goto(f"/?collection={people}&view=link")
    link(page, POST)
    page.get_by_role("button", name=NAME, exact=True).click()
    page.locator(".card:focus .chosen").get_by_role("link", name="0187").click()
    expect(page.get_by_role("dialog")).to_contain_text("jazz pianist")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="esperson").click()
    page.reload()
    page.get_by_role("link", name="Link text").click()
    expect(page.get_by_role("textbox")).to_have_value(POST)
    expect(page.locator(".passage")).to_have_text(POST)
    assert "pianist" not in page.url


def test_no_record_has_its_reason_and_only_the_likely_candidates(esperson, service, page, collection):
    twins = [{"id": f"twin{n}", "name": "Alma Reyes"} for n in range(2)]
    givens = ["Ann", "Bob", "Cyril", "Dora", "Emil", "Fay", "Gus", "Hal", "Ida", "Jon", "Kim", "Lou"]
    esperson.load_records(twins + [{"name": f"{given} Smith"} for given in givens], collection=collection)
    text = "Alma Reyes called. Later, Mr Smith left."
    reyes, smith = service.post(f"/v1/collections/{collection}/link", json=[text]).json()[0]["mentions"]
    assert (reyes["reason"], smith["record"]) == ("tie", None)
    page.goto(f"/?collection={collection}&view=link")
    link(page, text)
    expect(page.locator("article", has_text="Reyes").locator(".why")).to_contain_text("Several records fit")
    card = page.locator("article", has_text="Smith")
    expect(card.locator(".why")).to_be_visible()
    assert 1 <= card.locator(".candidate:visible").count() <= 4
    card.get_by_text("other candidate").click()
    expect(card.locator(".candidate:visible")).to_have_count(len(smith["candidates"]))


def test_trying_again_sends_the_text_as_it_is_by_then(guarded, page, people):
    page.add_init_script(f"sessionStorage.setItem('esperson-token', '{guarded.token}')")
    page.goto(f"{guarded.url}/?collection={people}&view=link")
    link(page, POST * 50)
    expect(page.get_by_role("alert")).to_contain_text("ESPERSON_LIMIT_REQUEST_BYTES")
    page.get_by_role("textbox").fill(POST)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".passage")).to_have_text(POST)


def test_a_text_is_sent_once_and_given_up_for_the_next(page, people):
    page.goto(f"/?collection={people}&view=link")
    sent = []
    page.on("request", lambda request: LINK.search(request.url) and sent.append(request))
    page.route(LINK, lambda route: None, times=1)
    with page.expect_request(LINK):
        link(page, POST * 20)
    for _ in range(2):
        page.get_by_role("button", name="Link mentions").click()
    with page.expect_event("requestfailed"):
        link(page, POST)
    expect(page.locator(".passage")).to_have_text(POST)
    assert len(sent) == 2


def test_a_table_whose_last_record_was_deleted_checks_nothing(esperson, page, collection):
    esperson.load_records([{"id": "1", "name": NAME}], collection=collection)
    page.goto(f"/?collection={collection}&view=link")
    expect(page.get_by_text("Who is meant?")).to_be_visible()
    esperson.delete_records(["1"], collection=collection)
    link(page, POST)
    expect(page.get_by_role("heading", name="No records")).to_be_visible()
    expect(page.locator("#link-summary")).to_be_empty()
