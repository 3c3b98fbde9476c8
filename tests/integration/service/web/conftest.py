import pytest
from playwright.sync_api import expect, sync_playwright

from tests.servers import require
from tests.serving import DEMO

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running in this thread, which must end before other tests start theirs."""
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=require("chromium"), args=QUIET)


@pytest.fixture
def page(browser, service):
    """Fails the test on a script error, a breach of the content policy, or a request to any other host."""
    page, faults = browser.new_page(base_url=service.url, reduced_motion="reduce"), []
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
    page.on("request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "data:")) or faults.append(sent.url))
    yield page
    page.close()
    assert not faults


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 340, "height": 640})
    return page


@pytest.fixture
def demo(esperson, collection):
    """The demo's pages and people, in a collection that the test may change."""
    esperson.index(DEMO / "pages.jsonl", collection=collection)
    esperson.load_records(DEMO / "people.csv", collection=collection)
    return collection
