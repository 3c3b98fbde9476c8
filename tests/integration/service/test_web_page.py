import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.servers import require
from tests.serving import FIELD_OPTIONS, NAME, PAGES

pytestmark = pytest.mark.once

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
SEARCH = re.compile(r"/search\?")
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=require("chromium"), args=QUIET)


@pytest.fixture
def page(browser):
    """Fails the test on a script error, a breach of the content policy, or a request to any other host."""
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
    page.on("request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "data:")) or faults.append(sent.url))
    yield page
    page.close()
    assert not faults


def test_from_a_users_index_to_a_grouped_search_by_keyboard(cli, service, page, articles, collection):
    cli("index", "--from-index", articles, *FIELD_OPTIONS, "-c", collection)
    groups = service.get(f"/v1/collections/{collection}/search", params={"name": NAME}).json()["groups"]
    page.goto(f"{service.url}/?collection={collection}")
    expect(page.get_by_text("One name, many people")).to_be_visible()
    page.keyboard.type(f"{NAME}\n")
    expect(page.locator(".group h2")).to_have_text([group["label"] for group in groups])
    assert 1 < len(groups) < len(PAGES)

    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    details, hit = page.get_by_role("dialog"), groups[0]["hits"][0]
    expect(details).to_contain_text(hit["title"])
    page.reload()
    reasons = [each["text"] for each in groups[0]["evidence"] if hit["id"] in each["hits"]]
    expect(details.locator(".reasons .chip")).to_contain_text(reasons)
    expect(details.get_by_role("heading", name="People")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page).not_to_have_url(re.compile("hit="))


def test_records_the_slider_and_history(service, page, people):
    page.goto(f"{service.url}/?collection={people}&name={NAME}")
    expect(page.locator(".record", has_text="0187")).to_contain_text("% confidence")
    expect(page.locator(".group", has_text="Saltmarsh").locator(".record")).to_have_text("No record")
    with page.expect_request(re.compile("/search.*strictness=1")):
        page.get_by_role("slider").press("End")
    page.get_by_role("searchbox").fill("Nobody Atall")
    page.keyboard.press("Enter")
    expect(page.get_by_text("No page has this name")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value(NAME)
    expect(page.get_by_role("slider")).to_have_value("1")
    expect(page.locator(".group").first).to_be_visible()


def test_text_stays_text_and_fits_a_phone(service, page, collection):
    snippet = f"😀𠮷 田中太郎さんは{MARKUP}{'w' * 200}"
    pages = [{"id": "a/b?", "url": "javascript:alert(1)", "title": MARKUP, "snippet": snippet}]
    service.post(f"/v1/collections/{collection}/pages", json=pages).raise_for_status()
    page.set_viewport_size({"width": 340, "height": 640})
    page.goto(f"{service.url}/?collection={collection}&name=田中太郎")
    expect(page.locator(".snippet")).to_have_text(snippet)
    expect(page.locator(".snippet mark")).to_have_text("田中太郎")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    page.get_by_role("link", name=MARKUP).click()
    expect(page.locator(".features .chip").first).to_be_visible()
    assert page.locator("main img, dialog img, a[href^=javascript]").count() == 0


def test_a_page_in_two_groups_is_marked(esperson, service, page, collection):
    text = f"{NAME} and Ingrid Solvang have published the glacier mass balance survey."
    pages = [{"id": f"ice{n}", "text": text} for n in range(6)]
    # Too far from the name to join the clusters, but a search for the first one's term finds it.
    aside = f"{'And so it went on. ' * 60}We read a glacier mass balance survey."
    pages += [{"id": f"jazz{n}", "text": f"{NAME} plays with Otis Renner in Chicago. {aside * n}"} for n in range(2)]
    esperson.index(pages, collection=collection)
    page.goto(f"{service.url}/?collection={collection}&name={NAME}&method=paper")
    page.get_by_role("button", name="Show 4 more").click()
    expect(shared := page.locator(".hit", has_text="Several people")).to_have_count(2)
    shared.locator(".title").first.click()
    page.locator(".member a").click()
    expect(page).to_have_url(re.compile("group=2"))


def test_a_pasted_text_is_linked(service, page, people):
    page.goto(f"{service.url}/?collection={people}")
    page.get_by_role("link", name="Link text").click()
    page.get_by_role("textbox").fill(text := f"😀 Jazz pianist {NAME} has an album on Halyard Records. {MARKUP}")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".passage")).to_have_text(text)
    page.get_by_role("button", name=NAME, exact=True).click()
    expect(page.locator(".card:focus .chosen")).to_contain_text("0187")
    assert page.locator(".card:focus .candidate").count() > 1


def test_loading_then_failing_then_trying_again(service, page, people):
    held = []
    page.route(SEARCH, lambda route: held.append(route), times=1)
    with page.expect_request(SEARCH):
        page.goto(f"{service.url}/?collection={people}&name={NAME}")
    expect(page.locator("[aria-busy=true] .skeleton")).to_be_visible()
    held[0].abort()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".group").first).to_be_visible()


def test_it_asks_for_the_token(guarded, page, people):
    page.goto(f"{guarded.url}/?collection={people}&name={NAME}")
    page.get_by_label("API token", exact=True).fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_text("That token was not accepted")).to_be_visible()
    page.keyboard.type(f"{guarded.token}\n")
    expect(page.get_by_role("status")).to_contain_text(f"the top 5 of {len(PAGES)} pages")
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


def test_the_api_docs_work_offline(service, page):
    page.goto(f"{service.url}/docs")
    page.get_by_text("/v1/group").click()
    expect(page.get_by_text("Jazz on Friday").first).to_be_visible()
