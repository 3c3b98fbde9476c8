import pytest
from playwright.sync_api import expect

from tests.serving import PAGES

pytestmark = pytest.mark.once

TABLE = "Nr;Wer;occupation;employer\r\n1;Dana Whitlock;jazz pianist;Halyard Records\r\n2;;;Acme\r\n3;Zed Absent;;\r\n"


def test_a_newcomer_adds_a_folder_and_a_table_and_screens_them(page, collection, tmp_path):
    for each in PAGES:
        (tmp_path / f"{each['id']}.html").write_text(f"<title>{each['title']}</title><p>{each['text']}")
    (tmp_path / "logo.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    page.goto(f"/?collection={collection}x")
    page.get_by_role("link", name="Add pages").click()
    page.get_by_label("Name the collection").fill(collection)
    page.get_by_label("Choose a folder").set_input_files(tmp_path)
    expect(page.locator("#pages-outcome")).to_contain_text(f"{len(PAGES)} pages added")
    expect(page.locator("#pages-outcome")).to_contain_text("1 passed over")

    dropped = "text => { const data = new DataTransfer(); data.items.add(new File([text], 'wer.csv')); return data; }"
    page.dispatch_event("#table-zone", "drop", {"dataTransfer": page.evaluate_handle(dropped, TABLE)})
    expect(page.get_by_text("Which column has the names?")).to_be_visible()
    expect(page.get_by_role("button", name="Load the table")).to_be_disabled()
    page.get_by_label("Role of Wer").select_option("Name")
    expect(page.locator(".samples")).to_contain_text("Dana Whitlock")
    page.get_by_label("Role of Nr").select_option("Id")
    expect(page.locator(".samples h4").first).to_have_text("Dana Whitlock 1")
    page.get_by_role("button", name="Load").click()
    expect(page.locator("#table-outcome")).to_contain_text("records added")

    page.get_by_role("link", name="Screen the table").click()
    expect(page.get_by_role("row", name="Dana Whitlock")).to_contain_text("Match")
    expect(page.get_by_role("row", name="Zed Absent")).to_contain_text("No hits")
