import re

import pytest
from playwright.sync_api import expect

from tests.serving import NAME, PAGES

pytestmark = pytest.mark.once

SEARCH = re.compile(r"/search\?")
CELLIST = "Cellist Ruth Amberley played with the Calder Quartet and Tomas Brevik at Wigmore Hall, in concert {}."
SURGEON = "Surgeon Ruth Amberley of Mercy Hospital in Toledo spoke with Priya Raman on heart valves, in lecture {}."


@pytest.fixture(scope="module")
def crowd(esperson):
    """More hits than a search groups. Most are about one person, whose pages rank last."""
    pages = [
        {"id": f"s{n}", "title": "Ruth Amberley", "text": SURGEON.format(n), "date": f"202{n}-03-01"} for n in range(3)
    ]
    for n in range(160):
        words = " ".join(f"w{n}x{k}" for k in range(12))
        page = {"id": f"c{n}", "title": f"Concert {n}", "text": f"{CELLIST.format(n)} {words}"}
        pages.append(page | {"url": f"https://hall{n % 80}.example/{n}", "meta": {"season": n % 2}})
    esperson.index(pages, collection="crowd")
    return "/?collection=crowd&name=Ruth+Amberley"


def test_people_come_largest_first_and_lone_pages_last(esperson, page, demo):
    lone = {"id": "lone", "title": NAME, "text": f"{NAME} won the under-nines sack race at Tiverton school."}
    esperson.index([lone], collection=demo)
    groups = esperson.search(NAME, collection=demo).groups
    people = sorted((group for group in groups if group.hits[0].id != "lone"), key=lambda group: -len(group.hits))
    page.goto(f"/?collection={demo}")
    expect(page.get_by_text("One name, many people")).to_be_visible()
    page.keyboard.type(f"{NAME}\n")
    expect(page.locator(".people .title")).to_have_text([group.label for group in people])
    expect(page.locator("#search-summary")).to_contain_text(f"Probably {len(people)} people, and 1 lone page")
    expect(page.locator("#groups .card").last).to_contain_text("sack race")
    expect(page.locator(".group", has_text="Saltmarsh").locator(".record")).to_contain_text("No record")

    page.locator(".record.good .record-link", has_text="0187").click()
    expect(page.get_by_role("dialog")).to_contain_text("Leads a trio from New Orleans.")


def test_a_person_has_a_sourced_profile_a_timeline_and_folded_copies(esperson, page, demo):
    original = next(each for each in PAGES if "is a jazz pianist" in each["text"])
    esperson.index([original | {"id": "copy", "url": "https://mirror.example/copy"}], collection=demo)
    (group,) = [each for each in esperson.search(NAME, collection=demo).groups if "copy" in {h.id for h in each.hits}]
    page.goto(f"/?collection={demo}&name={NAME}")
    page.locator(".people").get_by_role("link", name=group.label).click()
    page.reload()
    expect(page.locator(".person h2")).to_have_text(group.label)
    dates = sorted((hit.date[:10] for hit in group.hits if not hit.copy_of), reverse=True)
    expect(page.locator(".timeline time")).to_have_text(dates)
    expect(page.locator(".hit")).to_have_count(len(group.hits) - 1)
    expect(page.get_by_text("1 copy")).to_be_visible()

    entry = page.locator(".profile details").first
    entry.locator("summary").click()
    expect(entry.locator("blockquote")).to_have_text(group.profile[0].quote)
    expect(entry.locator("li")).to_have_count(len(group.profile[0].hits))


def test_the_least_certain_pages_are_marked_and_can_come_first(service, page, people):
    found = service.get(f"/v1/collections/{people}/search", params={"name": NAME}).json()
    group = found["groups"][0]
    for hit in group["hits"]:
        hit["confidence"] = 0.42 if hit is group["hits"][-1] else 0.95
    page.route(SEARCH, lambda route: route.fulfill(json=found))
    page.goto(f"/?collection={people}&name={NAME}&person={group['id']}")
    expect(page.locator(".hit", has_text="Less certain, 42%")).to_contain_text([group["hits"][-1]["title"]])
    page.get_by_role("link", name="Least certain first").click()
    expect(page.locator(".hit").first).to_contain_text("Less certain")


def test_every_hit_can_be_reached_and_filtered(page, crowd):
    summary = page.locator("#search-summary")
    page.goto(crowd)
    expect(summary).to_contain_text("150 of 163 pages")
    page.get_by_role("link", name="Next pages").click()
    expect(summary).to_contain_text("13 of 163 pages")
    page.get_by_role("link", name="Group all 163").click()
    expect(summary).to_contain_text("in 163 pages")

    page.get_by_role("button", name="Filters").click()
    filters = [("With the words", "valves", 3), ("On the site", "hall7.example", 2), ("Since", "2021", 2)]
    for label, value, pages in [*filters, ("Until", "2020-12-31", 1), ("With the metadata", "season=1", 80)]:
        page.get_by_label(label).fill(value)
        page.keyboard.press("Enter")
        expect(summary).to_contain_text(f"in {pages} page")
        page.get_by_label(label).fill("")
    page.get_by_label("Since").fill("2999")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Search without them").click()
    expect(summary).to_contain_text("of 163 pages")


def test_a_hits_address_outlasts_a_new_first_hit(esperson, page, demo):
    page.goto(f"/?collection={demo}&name={NAME}")
    page.locator(".hit .title").last.click()
    title, address = page.locator("dialog h2").first.inner_text(), page.url
    esperson.index(
        [{"id": "top", "title": NAME, "text": f"{NAME}. Dana R. Whitlock. Whitlock, Dana. " * 30}], collection=demo
    )
    assert esperson.search(NAME, collection=demo).groups[0].hits[0].id == "top"
    page.goto("about:blank")
    page.goto(address)
    expect(page.get_by_role("dialog").locator("h2")).to_have_text(title)
    expect(page.locator(".reasons .chip").first).to_be_visible()


def test_closed_hits_leave_no_steps_in_the_history(page, people):
    page.goto(f"/?collection={people}&name=Otis+Renner")
    page.get_by_role("searchbox").fill(NAME)
    page.keyboard.press("Enter")
    expect(page.locator("#search-summary")).to_contain_text(f"with the name {NAME}")
    sheet = page.get_by_role("dialog")
    closings = (lambda: page.keyboard.press("Escape"), sheet.get_by_label("Close").click, page.go_back)
    for place, close in enumerate(closings):
        page.locator(".hit .title").nth(place).click()
        expect(sheet).to_be_visible()
        close()
        expect(sheet).to_be_hidden()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("Otis Renner")


def test_a_long_card_folds_again_and_a_reload_keeps_the_place(page, crowd):
    page.goto(crowd)
    card, other = page.locator(".group").first, page.locator(".group").last
    heights = card.bounding_box()["height"], other.bounding_box()["height"]
    card.get_by_role("button", name=re.compile(r"Show \d+ more")).click()
    assert card.bounding_box()["height"] > 10 * heights[0] and other.bounding_box()["height"] == heights[1]

    (far := card.locator(".hit .title").nth(100)).click()
    top = far.bounding_box()["y"]
    page.reload()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert far.bounding_box()["y"] == pytest.approx(top, abs=2)

    expect(fold := card.get_by_role("button", name="Show fewer")).to_be_in_viewport()
    fold.click()
    expect(card).to_be_in_viewport()
    assert card.bounding_box()["height"] == heights[0]


def test_the_slider_keeps_a_typed_name_and_can_be_reset(page, people):
    page.goto(f"/?collection={people}&name={NAME}")
    expect(page.get_by_role("button", name="Reset")).to_be_disabled()
    page.get_by_role("searchbox").fill("Nobody At")
    with page.expect_response(re.compile("/search.*strictness=1")):
        page.get_by_role("slider").press("End")
    expect(page.get_by_role("searchbox")).to_have_value("Nobody At")
    page.get_by_role("searchbox").press("Enter")
    expect(page.get_by_text("No page has this name")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value(NAME)
    expect(page.get_by_role("slider")).to_have_value("1")
    page.get_by_role("button", name="Reset").click()
    expect(page.get_by_role("slider")).to_have_value("0")


def test_a_search_that_hangs_says_so_and_a_failed_one_can_be_tried_again(page, people):
    page.goto(f"/?collection={people}&name={NAME}")
    expect(page.locator(".group").first).to_be_visible()
    held = []
    page.route(SEARCH, lambda route: held.append(route), times=1)
    page.get_by_role("searchbox").fill("Otis Renner")
    with page.expect_request(SEARCH):
        page.keyboard.press("Enter")
    expect(page.locator("#groups")).to_contain_text("Searching for Otis Renner")
    expect(page.locator("#groups .card")).to_have_count(0)
    held[0].abort()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".hit").first).to_contain_text("Otis Renner")


def test_a_page_in_two_groups_is_marked(esperson, page, collection):
    text = f"{NAME} and Ingrid Solvang have published the glacier mass balance survey."
    pages = [{"id": f"ice{n}", "text": f"{text} {f'part{n} ' * 9}"} for n in range(6)]
    # Too far from the name to join the clusters, but a search for the first one's term finds it.
    aside = f"{'And so it went on. ' * 60}We read a glacier mass balance survey."
    pages += [{"id": f"jazz{n}", "text": f"{NAME} plays with Otis Renner in Chicago. {aside * n}"} for n in range(2)]
    esperson.index(pages, collection=collection)
    page.goto(f"/?collection={collection}&name={NAME}&method=paper")
    page.locator(".hit", has_text="Several people").locator(".title").last.click()
    expect(page.locator(".member a")).to_have_count(2)
    page.locator(".member a").last.click()
    expect(page.locator(".person")).to_be_visible()
