import csv
import re

import pytest
from playwright.sync_api import expect

from tests.serving import DEMO, NAME, PAGES

pytestmark = pytest.mark.once

SCREEN = re.compile(r"/screen\?new=")
# Nothing but the name is known of her, so her pages can only be possible.
DOUBTFUL = {"id": "9", "name": "Nora Quill"}
DOUBTFUL_PAGES = [
    {"id": "q1", "title": "Clinic news", "text": "Nora Quill joined the Harbour Clinic in Bergen with Aksel Moe."},
    {"id": "q2", "title": "Staff", "text": "At the Harbour Clinic in Bergen, Nora Quill works beside Aksel Moe."},
]


@pytest.fixture(scope="module")
def loaded(esperson):
    esperson.index([*PAGES, *DOUBTFUL_PAGES], collection="reviewed")
    esperson.load_records([DEMO / "people.csv", DOUBTFUL, {"id": "10", "name": "Nobody Atall"}], collection="reviewed")
    return "reviewed"


@pytest.fixture
def clients(esperson, loaded):
    yield loaded
    for decision in esperson.decisions(collection=loaded):
        esperson.undo(decision.id, collection=loaded)


def statuses(esperson, collection):
    return {each.id: each.status for each in esperson.screen(collection=collection, remember=False)}


def test_the_queue_is_worked_by_keyboard(esperson, page, clients):
    before = statuses(esperson, clients)
    assert (before["9"], before["10"], before["0187"]) == ("possible", "no hits", "match")
    page.goto(f"/?collection={clients}&view=decisions")
    page.get_by_label("Sign my decisions as").fill("Kim")
    page.get_by_role("link", name="Screen", exact=True).click()
    expect(page.locator("#screen-summary")).to_contain_text(f"{len(before)} records screened")
    for id_, status in before.items():
        expect(page.get_by_role("row").filter(has=page.get_by_text(id_, exact=True))).to_contain_text(
            status.capitalize()
        )

    page.get_by_role("link", name="To review").click()
    page.get_by_role("link", name="Review Nora Quill").press("Enter")
    expect(page.locator(".card:focus")).to_contain_text("Harbour Clinic")
    page.keyboard.press("r")
    expect(page.locator(".own .tag")).to_have_text("Namesakes only")
    page.keyboard.press("u")
    expect(page.locator(".card:focus")).to_contain_text("Harbour Clinic")
    page.locator(".card:focus").get_by_label("Note on the decision").fill("Called the clinic")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("c")
    expect(page.locator(".own .tag")).to_have_text("Match")
    (made,) = esperson.decisions(collection=clients)
    assert (made.kind, made.record, set(made.pages), made.by, made.note) == (
        *("confirm", "9", {"q1", "q2"}),
        *("Kim", "Called the clinic"),
    )

    page.get_by_role("link", name="All records").click()
    expect(page.get_by_role("row", name="Nora Quill")).to_have_count(0)
    with page.expect_download() as report:
        page.get_by_role("button", name="CSV").click()
    rows = csv.DictReader(report.value.path().read_text("utf-8-sig").splitlines())
    assert any({"Nora Quill", "match"} <= set(row.values()) for row in rows)


def test_one_page_is_rejected_on_a_phone_and_a_contradiction_is_explained(esperson, phone, clients):
    phone.goto(f"/?collection={clients}&view=screen&client=0187")
    expect(phone.locator(".own")).to_contain_text("Halyard Records")
    expect(phone.locator(".match .checks tr", has_text="Employer")).to_contain_text("Agrees")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 340
    pages = phone.locator(".match .hit").count()
    phone.locator(".hit").first.get_by_role("checkbox").check()
    phone.locator("#selection").get_by_role("button", name="Reject").click()
    expect(phone.locator(".decisions > li")).to_have_count(1)
    (rejected,) = esperson.decisions(collection=clients)
    assert len(rejected.pages) == 1 < pages

    phone.goto(f"/?collection={clients}&view=screen&client=9")
    expect(button := phone.get_by_role("button", name="Confirm 2 pages")).to_be_visible()
    esperson.reject("9", ["q1"], collection=clients)
    button.click()
    expect(phone.locator("#toast .failed")).to_contain_text("rejected")


def test_a_person_without_a_record_is_shown_beside_the_closest(esperson, page, people):
    groups = esperson.search(NAME, collection=people).groups
    stranger = next(group for group in groups if not group.record)
    verdicts = [check.verdict.capitalize() for check in stranger.candidates[0].facts]
    assert set(verdicts) > {"Agrees"}
    page.goto(f"/?collection={people}&name={NAME}&person={stranger.id}")
    page.get_by_text("Compare with the closest record").click()
    expect(page.locator(".checks").first.locator(".tag")).to_contain_text(verdicts)


def test_people_are_merged_and_split_and_that_is_undone(esperson, page, clients):
    page.goto(f"/?collection={clients}&name={NAME}")
    expect((people := page.locator(".people li")).first).to_be_visible()
    before = people.count()
    for place in (0, 1):
        people.nth(place).get_by_role("checkbox").check()
    page.get_by_role("button", name="Merge as one person").click()
    expect(people).to_have_count(before - 1)
    page.locator("#toast").get_by_role("button", name="Undo").click()
    expect(people).to_have_count(before)

    page.locator(".group h2 a").first.focus()
    for key in "jxs":
        page.keyboard.press(key)
    expect(people).to_have_count(before + 1)
    page.get_by_role("link", name="Decisions").click()
    page.get_by_role("button", name="Undo: Split 1 page").click()
    expect(page.get_by_text("No decisions yet")).to_be_visible()
    assert not esperson.decisions(collection=clients)
    page.get_by_role("button", name="Restore").click()
    expect(page.locator(".decisions > li")).to_have_count(1)


def test_only_changes_are_shown_after_a_run_is_marked_as_seen(esperson, page, clients):
    page.goto(f"/?collection={clients}&view=screen")
    page.get_by_role("button", name="Mark as seen").click()
    expect(page.locator("#toast")).to_contain_text("Marked as seen")
    news = f"Jazz pianist {NAME} and Otis Renner of Halyard Records bring Paper Lanterns to New Orleans."
    esperson.index([{"id": "new", "text": news}], collection=clients)
    page.get_by_label("Only changes").check()
    expect(page.locator("#screen-summary")).to_contain_text("changed since last seen")
    expect(page.get_by_role("row", name="0187")).to_contain_text("1 new")
    expect(page.get_by_role("row", name="0041")).to_have_count(0)


def test_a_screening_that_breaks_off_is_never_shown_as_finished(service, page, people):
    first = service.get(f"/v1/collections/{people}/screen", headers={"accept": "application/x-ndjson"}).text.split(
        "\n"
    )[0]
    lines = f'{first}\n{{"error": {{"code": "engine_failed", "message": "The cluster went away."}}}}\n'
    page.route(SCREEN, lambda route: route.fulfill(body=lines), times=1)
    page.goto(f"/?collection={people}&view=screen")
    expect(page.get_by_role("alert")).to_contain_text("The cluster went away.")
    expect(page.locator("#screen-summary")).to_contain_text("Not finished: 1 of")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#screen-summary")).to_contain_text("records screened")
