import base64
import gzip
import io
import re
import zipfile

import pytest
from docx.oxml import parse_xml
from hypothesis import given, settings
from hypothesis import strategies as st

from esperson.settings import MIB, Limits
from esperson.sources.documents.document import unwrapped
from esperson.sources.pages.files import read_pages
from esperson.sources.texts import read_texts
from esperson.values import File, Page, Problem
from tests.documents import PICTURE, mail, mailbox, pdf, word

HEADING = "From: Zoë Brandt <zoe@example.org>\nTo: Lee, Ann <ann@example.org>\nTo: bo@example.org\n"


def read(name, content, skipped=None, **limits):
    return list(read_pages([File(name, bytes(content))], Limits(**limits), skipped=skipped))


def test_a_pdf_keeps_its_pages_title_and_date():
    skipped = []
    (page,) = read("a.pdf", pdf("Zoë Brandt\nVet", PICTURE, "", "Cork", title="Report"), skipped)
    assert page == Page("a.pdf", "", "Report", "", "Zoë Brandt\nVet\f\f\fCork\f", "", "2021-03-04", {"type": "pdf"})
    assert [each.cause[:7] for each in skipped] == ["Page 2:"]


@pytest.mark.parametrize("name", ["download", "view.php", "a.html", "a.pdf.gz"])
def test_a_pdf_is_known_by_its_content_and_titled_by_its_name(name):
    content = pdf("Ann", title="Microsoft Word - x.doc")
    (page,) = read(name, gzip.compress(content) if name.endswith("gz") else content)
    assert (page.title, page.text) == (name, "Ann\f")


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["The board met on Monday and gave its thanks to Ida", "Brandt, who left."], "thanks to Ida Brandt, who"),
        (["The board met on Monday and gave its thanks to Dr.", "Brandt."], "Dr. Brandt"),
        (["The board met on Monday and gave its thanks to them.", "Ida Brandt"], "them.\nIda"),
        (["Ida Brandt, Vet, 12 Main Street, Cork, 021 555 0100"] * 2, "0100\nIda"),
        (["理事会は月曜日に開かれ、長年にわたって会を支えた森川", "一郎氏に感謝した。"], "森川一郎"),
    ],
)
def test_wrapped_prose_is_rejoined_and_rows_are_not(lines, text):
    assert text in unwrapped("\r\n".join(lines))


def test_what_was_filled_into_a_form_is_read():
    assert read("a.pdf", pdf("Applicant:", filled="Ida Brandt"))[0].text == "Applicant:\nIda Brandt\f"


def test_a_hyphen_at_the_margin():
    (page,) = read("a.pdf", pdf("thanks to Wester-\ngaard and Smith-\nJones"))
    assert page.text == "thanks to Westergaard and Smith-Jones\f"


def test_a_word_file_gives_all_that_a_reader_sees():
    def edit(document):
        document.sections[0].footer.paragraphs[0].text = "Acme Ltd"
        for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("Bo Ray", "Vet"), strict=True):
            cell.text = text
        namespace = 'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
        for change in ("<del {}><r><delText>Old</delText></r></del>", "<ins {}><r><t>dt</t></r></ins>"):
            document.paragraphs[0]._p.append(parse_xml(change.format(namespace)))

    (page,) = read("a.docx", word("Ida Bran", "Cork", title="Minutes", edit=edit))
    assert (page.title, page.date[:10]) == ("Minutes", "2020-01-02")
    assert page.text == "Ida Brandt\nCork\nBo Ray | Vet\nAcme Ltd"


def test_a_message_and_its_attachments():
    inner = mail("Forwarded", attached={"cv.docx": word("Ida")})
    files = {"報告.pdf": pdf("Ann", attached={"n.txt": b"Bo"}), "a.png": b"\x89PNG\0", "x.pdf": b"", "fwd": inner}
    skipped = []
    message, *rest = read("m.eml", mail("Hi\n", subject="Grüße", attached=files), skipped)
    assert (message.title, message.text, message.date) == ("Grüße", f"{HEADING}\nHi", "2021-03-04T10:30:00+09:00")
    assert [(each.id, each.text[-9:]) if isinstance(each, Page) else each.where for each in rest] == [
        ("m.eml#報告.pdf", "Ann\f"),
        ("m.eml#報告.pdf#n.txt", "Bo"),
        "m.eml#x.pdf",
        ("m.eml#attachment.eml", "Forwarded"),
        ("m.eml#attachment.eml#cv.docx", "Ida"),
    ]
    assert [each.where for each in skipped] == ["m.eml#a.png"]


@pytest.mark.parametrize(("charset", "codec"), [("iso-2022-jp",) * 2, ("Shift_JIS", "cp932"), ("utf-8",) * 2])
def test_japanese_mail_with_raw_headers(charset, codec):
    head = f"From: 森一 <m@example.org>\r\nSubject: 件名\r\nContent-Type: text/plain; charset={charset}\r\n\r\n"
    (page,) = read("m.eml", f"{head}林です".encode(codec))
    assert (page.title, page.text) == ("件名", "From: 森一 <m@example.org>\n\n林です")


def test_a_forwarded_message_may_be_in_base64():
    head = b"From: a@example.org\nContent-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n"
    assert read("m.eml", head + base64.encodebytes(bytes(mail("Zoë"))))[1].text.endswith("\nZoë")


def test_html_mail():
    (page,) = read("m.eml", mail("<p>Ida Brandt", subtype="html"))
    assert "Zoë Brandt &lt;zoe@" in page.html
    assert page.html.endswith("<p>Ida Brandt\n")


def test_a_mailbox_goes_on_after_a_bad_message_and_keeps_its_ids():
    messages = mail("a\nFrom here on"), mail("a" * 3000, id="2@x"), mail("c", id="3@x")
    first, problem, last = read("Inbox", mailbox(*messages), page_bytes=2000)
    assert (first.id, problem.where, last.id) == ("Inbox#1@example.org", "Inbox:message 2", "Inbox#3@x")
    assert first.text.endswith("a\nFrom here on")
    assert read("Inbox", mailbox(messages[2])) == [last]


@pytest.mark.parametrize("ending", [b"\r\n", b"\r", b" \n"])
def test_a_mailbox_with_other_line_endings(ending):
    whole = mailbox(mail("Zoë", cte="base64"), mail("Bo", id="2@x"))
    content = re.sub(rb"(?<!\n)\n", ending, whole) if b" " in ending else whole.replace(b"\n", ending)
    assert read("a.mbox", content) == read("a.mbox", whole)


def zipped(**parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def nested(depth):
    return mail("a", attached={"m.eml": nested(depth - 1)} if depth else None)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pdf", lambda: pdf(PICTURE), "scan"),
        ("a.pdf", lambda: pdf("Ann", locked=True), "encrypted"),
        ("a.pdf", lambda: pdf("Ann")[:200], "cut short"),
        ("a.pdf", lambda: pdf(b" " * 9 * MIB), "DECOMPRESSED_RATIO"),
        ("a.pdf", lambda: pdf(*["Ann Lee of Cork\n" * 50 * 20] * 20), "PAGE_BYTES"),
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0" + bytes(500), "encrypted"),
        ("a.docx", lambda: word("Ann")[:-300], "cut short"),
        ("a.docx", lambda: word(), "no text"),
        ("a.docx", lambda: zipped(a=b"a"), "damaged"),
        ("a.docx", lambda: zipped(a=b" " * 9 * MIB), "DECOMPRESSED_RATIO"),
        ("a.eml", lambda: b"From: a@b.c\nContent-Type: application/pkcs7-mime\n\nMIAG", "encrypted"),
        ("a.eml", lambda: b"Only a note", "no headers"),
        ("a.eml", lambda: nested(17), "within over 16"),
        ("a.msg", lambda: b"\xd0\xcf\x11\xe0", "not read"),
    ],
)
def test_what_cannot_be_read_is_reported(name, make, cause):
    assert cause in read(name, make(), page_bytes=200_000)[-1].cause


SAMPLES = {"a.pdf": pdf("Ann"), "a.docx": word("Ann"), "a.mbox": mailbox(mail("Zoë", attached={"é.txt": b"a"}))}


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(sorted(SAMPLES)), st.floats(0, 1), st.integers(0, 20), st.binary(max_size=4))
def test_damage_never_stops_a_load(name, share, cut, inserted):
    whole = SAMPLES[name]
    place = int(share * len(whole))
    for item in read(name, whole[:place] + inserted + whole[place + cut :]):
        assert isinstance(item, Problem) or f"{item.id}{item.title}{item.text}{item.meta}".encode()


def test_link_reads_what_index_reads_under_the_same_ids(tmp_path):
    files = {
        "a/note.txt": b"Ann",
        "b/note.txt": b"Bo",
        "c.pdf": pdf("Cy"),
        "d.mbox": mailbox(mail("Dee", attached={"e.docx": word("Eve")})),
        "f.html": b"<b>F</b>ay",
        "g.jsonl": b'{"id": "g", "snippet": "Gus"}\n{"id": "h", "path": "h.txt"}',
        "h.txt": b"Hal",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    texts = list(read_texts([tmp_path], Limits()))
    assert [(text.id, text.file) for text in texts] == [
        (page.id, page.file) for page in read_pages([tmp_path], Limits())
    ]
    ends = [text.text.replace("\u034f", "").split()[-1] for text in texts]
    assert ends == ["Gus", "Hal", "Cy", "Dee", "Eve", "Fay", "Ann", "Bo"]
