"""What every view shares."""

import re

import pytest
from playwright.sync_api import expect

from tests.serving import NAME, PAGES

pytestmark = pytest.mark.once

MARKUP = "<img src=x onerror=alert(1)>"


def test_text_stays_text_and_fits_a_phone(esperson, phone, collection):
    snippet = f"😀𠮷 田中 太郎さんは{MARKUP}{'w' * 200}"
    pages = [{"id": "a/b?", "url": "javascript:alert(1)", "title": f"田中 太郎 {MARKUP}", "snippet": snippet}]
    esperson.index(pages, collection=collection)
    phone.goto(f"/?collection={collection}&name=田中太郎")
    expect(phone.locator(".snippet")).to_have_text(snippet)
    expect(phone.locator(".hit mark")).to_have_text(["田中 太郎", "田中 太郎"])
    assert phone.evaluate("document.documentElement.scrollWidth") <= 340
    phone.get_by_role("link", name=MARKUP).click()
    expect(phone.locator(".features .chip").first).to_be_visible()
    assert phone.locator("main img, dialog img, a[href^=javascript]").count() == 0


def test_a_sheets_close_button_stays_in_reach_on_a_phone(phone, people):
    phone.goto(f"/?collection={people}&name={NAME}&hit={PAGES[0]['id']}")
    phone.locator(".features .chip").last.scroll_into_view_if_needed()
    assert phone.get_by_role("dialog").evaluate("sheet => sheet.scrollTop") > 100
    expect(phone.get_by_role("button", name="Close")).to_be_in_viewport(ratio=1)
    phone.get_by_role("button", name="Close").click()
    expect(phone.get_by_role("dialog")).to_be_hidden()


def test_collections_come_and_empty_while_the_page_is_open(esperson, page, people, collection):
    page.goto(f"/?collection={people}&name={NAME}")
    expect(page.locator(".group").first).to_be_visible()
    esperson.index(PAGES[:1], collection=collection)
    page.get_by_role("combobox").hover()
    page.get_by_role("combobox").select_option(collection)
    expect(page.locator(".hit")).to_have_count(1)
    esperson.delete_pages([PAGES[0]["id"]], collection=collection)
    page.get_by_role("button", name="Search").click()
    expect(page.get_by_role("heading", name="No pages")).to_be_visible()


def test_it_asks_for_the_token(guarded, page, people):
    page.goto(f"{guarded.url}/?collection={people}&name={NAME}")
    page.get_by_label("API token", exact=True).fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_text("That token was not accepted")).to_be_visible()
    page.keyboard.type(f"{guarded.token}\n")
    expect(page.locator("#search-summary")).to_contain_text(f"5 of {len(PAGES)} pages")
    assert guarded.token not in page.url


def test_a_page_of_another_origin_cannot_drive_it(service, guarded, page, people):
    page.route(
        f"{guarded.url}/elsewhere", lambda route: route.fulfill(body="<p>Another site", content_type="text/html")
    )
    page.goto(f"{guarded.url}/elsewhere")
    with page.expect_response(re.compile("/link")) as answer:
        page.set_content(f'<form method=post action="{service.url}/v1/collections/{people}/link"><button>Go</button>')
        page.get_by_role("button").click()
    assert answer.value.status == 403


def test_the_api_docs_work_offline_and_take_an_id_as_it_is(esperson, page, collection):
    id_ = "https://example.org/a b?c=1"
    esperson.index([{"id": id_, "text": f"{NAME} lives in Lisbon."}], collection=collection)
    page.goto("/docs")
    form = page.locator("[id$=show_page]")
    form.locator(".opblock-summary-control").click()
    expect(form).to_contain_text("The id, as answers give it")
    form.get_by_role("button", name="Try it out").click()
    form.get_by_placeholder("collection").fill(collection)
    form.get_by_placeholder("id", exact=True).fill(id_)
    form.get_by_role("button", name="Execute").click()
    expect(form.locator(".live-responses-table")).to_contain_text("Lisbon")
