import mailbox
import random
import zipfile
from email.message import EmailMessage

import pytest

from foretype_engine.errors import EngineError
from foretype_engine.personal import documents

ODT = """<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><office:body><office:text>
<text:tracked-changes><text:p>Deleted words</text:p></text:tracked-changes>
<text:h>A heading</text:h>
<text:p>Zor<text:span>blatt</text:span><text:s/>came<office:annotation><text:p>A remark</text:p>
</office:annotation> home.<text:line-break/>Then left.</text:p>
</office:text></office:body></office:document-content>"""
DOCX = """<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:body><w:p><w:pPr><w:tabs><w:tab w:val="left" w:pos="720"/></w:tabs></w:pPr>
<w:r><w:t>Zor</w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>blatt</w:t><w:tab/><w:t>came</w:t></w:r>
<w:moveFrom><w:r><w:t xml:space="preserve"> away</w:t></w:r></w:moveFrom>
<w:del><w:r><w:delText>gone</w:delText></w:r></w:del><w:r><w:instrText>PAGE</w:instrText></w:r>
<w:ins><w:r><w:t xml:space="preserve"> home.</w:t></w:r></w:ins></w:p>
<w:tbl><w:tr><w:tc><w:p><w:r><w:t>In a table</w:t></w:r></w:p></w:tc></w:tr></w:tbl>
</w:body></w:document>"""


def text_of(path, sender=""):
    return "\n".join(documents.read(path, sender))


def write_archive(path, part, xml):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo(part), xml, zipfile.ZIP_DEFLATED)


def write_odt(path):
    write_archive(path, "content.xml", ODT)


def write_docx(path):
    write_archive(path, "word/document.xml", DOCX)


def write_html(path):
    path.write_text("<p>Some <b>words</b>&#233;<!-- no --><![if x]><blockquote>theirs</blockquote>")


def message(body, sender="me@example.org", **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = sender, "A subject"
    mail.set_content(body, **options)
    return mail


def write_eml(path, body="Déjà vu, said Zoë.", **options):
    mail = message(body, **options)
    mail.add_attachment("An attached file", filename="notes.txt")
    mail.set_boundary("between")
    path.write_bytes(bytes(mail))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_as_people_save_it(tmp_path, encoding):
    (tmp_path / "a.txt").write_text("Zoë’s café\nis open.", encoding=encoding, newline="\r\n")
    assert text_of(tmp_path / "a.txt") == "Zoë’s café\nis open."


def test_wrapped_lines_are_joined_but_a_lone_word_stays_alone(tmp_path):
    line = "This line is long enough to have been broken by the"
    (tmp_path / "a.txt").write_text(f"{line}\neditor itself.\n{line}\nxkqjvbz\n")
    assert text_of(tmp_path / "a.txt") == f"{line} editor itself.\n{line}\nxkqjvbz"


def test_markdown_gives_prose_without_code_quotes_or_addresses(tmp_path):
    (tmp_path / "a.md").write_text(
        "---\ntitle: Front\n---\n# A *fine* title\n\nSee [the site](https://x.org/hidden) or `rm`."
        "\n\n```\nfenced code\n```\n\n> quoted words\n\n- an **item** &amp; more\n"
    )
    assert text_of(tmp_path / "a.md") == "A fine title\nSee the site or  #0 .\nan item & more"


def test_docx_gives_the_text_as_it_stands(tmp_path):
    write_docx(tmp_path / "a.docx")
    assert text_of(tmp_path / "a.docx") == "Zorblatt came home.\nIn a table"


def test_odt_gives_the_text_as_it_stands(tmp_path):
    write_odt(tmp_path / "a.odt")
    assert text_of(tmp_path / "a.odt") == "A heading\nZorblatt came home.\nThen left."


@pytest.mark.parametrize("options", [{}, {"charset": "latin-1", "cte": "quoted-printable"}])
def test_mail_gives_its_body_alone(tmp_path, options):
    write_eml(tmp_path / "a.eml", **options)
    assert text_of(tmp_path / "a.eml") == "Déjà vu, said Zoë."


@pytest.mark.parametrize(
    "rest",
    [
        "On Mon, 4 Jan 2021, A <a@example.org> wrote:\n> theirs\n>> older",
        "On Mon, 4 Jan 2021 at 10:00, A Long Name <\na@example.org> wrote:\n\n> theirs",
        "On Mon, 4 Jan 2021, A wrote:\ntheirs, with no marks",
        "Am 04.01.21 um 10:00 schrieb A:\n> theirs",
        "Le 4 janv. 2021, A a écrit :\n> theirs",
        " -----Original Message-----\nFrom: A\n\ntheirs",
        "________________________________\nFrom: A\nSent: Monday\n\ntheirs",
        "From: A\nSent: Monday\n\ntheirs",
        "---------- Forwarded message ---------\ntheirs",
        "-- \nA signature",
    ],
)
def test_mail_leaves_out_what_it_quotes(tmp_path, rest):
    write_eml(tmp_path / "a.eml", f"My own words.\n\n{rest}\n")
    assert text_of(tmp_path / "a.eml") == "My own words."


def test_mail_keeps_replies_between_quotations(tmp_path):
    write_eml(
        tmp_path / "a.eml", "A wrote:\n> one?\nYes to one.\n> two?\nThis is what I wrote:\nNo."
    )
    assert text_of(tmp_path / "a.eml") == "Yes to one.\nThis is what I wrote:\nNo."


def test_html_mail_leaves_out_what_it_quotes(tmp_path):
    html = """<style>p {}</style><div>My <b>own</b>\nwords.</div>Bye
        <div class="gmail_quote">On Monday</div><blockquote>theirs</blockquote>"""
    write_eml(tmp_path / "a.eml", html, subtype="html")
    assert text_of(tmp_path / "a.eml") == "My own words.\nBye"


@pytest.mark.parametrize("name", ["sent.mbox", "Sent"])
def test_mailbox_gives_a_document_for_each_mail_of_the_sender(tmp_path, name):
    box = mailbox.mbox(tmp_path / name)
    for mail in [message("From me.\n> theirs"), message("Not mine.", "a@b.org"), message("Two.")]:
        box.add(mail)
    box.close()
    assert documents.read(tmp_path / name, "ME@example.org") == ["From me.", "Two."]
    assert len(documents.read(tmp_path / name)) == 3


def test_folder_gives_its_documents_and_skips_the_rest(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "a.txt").write_text("Some text")
    (tmp_path / "photo.png").write_bytes(bytes(100))
    (tmp_path / "~$lock.docx").write_bytes(bytes(100))
    (tmp_path / ".cache").mkdir()
    (tmp_path / ".cache" / "a.md").write_text("Someone else's")
    assert text_of(tmp_path) == "Some text"
    (tmp_path / "inner" / "a.txt").unlink()
    with pytest.raises(EngineError, match="no file in this folder"):
        documents.read(tmp_path)


@pytest.mark.parametrize("name", ["a.docx", "a.odt", "a.pdf", "a.mbox", "a.eml", "a.txt"])
def test_file_of_the_wrong_kind_is_refused_by_name(tmp_path, name):
    (tmp_path / name).write_bytes(b"\x89PNG\0\0\0\x81\x8d" * 21)
    with pytest.raises(EngineError, match=name):
        documents.read(tmp_path / name)


@pytest.mark.parametrize(("size", "cause"), [(10**9, "200 MB at most"), (10**8, "tightly")])
def test_archive_bomb_is_refused_unread(tmp_path, size, cause):
    with zipfile.ZipFile(tmp_path / "a.odt", "w") as archive:
        archive.writestr("content.xml", ODT)
        archive.getinfo("content.xml").file_size = size
    with pytest.raises(EngineError, match=cause):
        documents.read(tmp_path / "a.odt")


def test_entity_brings_in_no_other_file(tmp_path):
    (tmp_path / "other").write_text("Quenwick")
    doctype = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(tmp_path / "other").as_uri()}">]>'
    write_archive(tmp_path / "a.odt", "content.xml", doctype + ODT.replace("A heading", "&e;"))
    assert text_of(tmp_path / "a.odt") == "Zorblatt came home.\nThen left."


@pytest.mark.parametrize(
    ("html", "lines"),
    [
        ("<p>Two words</p>" * 30_000, 30_000),
        ("<font>" * 30_000 + "Two words", 1),
        ("<![odd[ x ]]>Two words", 1),
        ("<html><title>No</title><body>Two words</body></html>Two words", 2),
    ],
    ids=["long", "deep", "section", "after the end"],
)
def test_long_or_careless_html_is_read_whole(tmp_path, html, lines):
    (tmp_path / "a.html").write_text(html)
    assert text_of(tmp_path / "a.html").count("Two words") == lines


def test_endless_line_is_learned_in_pieces_of_whole_words(tmp_path):
    (tmp_path / "a.txt").write_text("several " * 100_000)
    pieces = documents.read(tmp_path / "a.txt")
    assert max(map(len, pieces)) < 250_000
    assert " ".join(pieces).split() == ["several"] * 100_000


@pytest.mark.parametrize("charset", ["iso-8859-1", "us-ascii", "unknown-8bit", "windows-1252"])
def test_mail_in_windows_1252_is_read_whatever_it_claims(tmp_path, charset):
    mail = f"From: (((\nContent-Type: text/plain; charset={charset}\n\nZoë’s café"
    (tmp_path / "a.eml").write_bytes(mail.encode("cp1252"))
    assert text_of(tmp_path / "a.eml") == "Zoë’s café"


def test_enclosed_mail_is_not_the_senders(tmp_path):
    mail = message("<p>My own words.</p>", subtype="html")
    mail.add_attachment(message("Theirs."), disposition="inline")
    (tmp_path / "a.eml").write_bytes(bytes(mail))
    assert text_of(tmp_path / "a.eml") == "My own words."


@pytest.mark.parametrize(
    ("name", "write"),
    [("a.docx", write_docx), ("a.odt", write_odt), ("a.eml", write_eml), ("a.html", write_html)],
)
def test_mangled_file_is_read_or_refused_by_name(tmp_path, name, write):
    chance, path = random.Random(2), tmp_path / name
    write(path)
    clean = path.read_bytes()
    for _ in range(60):
        data = bytearray(clean)
        for _ in range(3):
            data[chance.randrange(len(data))] = chance.randrange(256)
        path.write_bytes(data)
        try:
            assert all(documents.read(path))
        except EngineError as error:
            assert name in str(error)
