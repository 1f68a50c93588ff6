import mailbox
import random
import zipfile
from email.message import EmailMessage

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from foretype_engine.errors import EngineError
from foretype_engine.personal import documents

ODT = """<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><office:body><office:text>
<text:tracked-changes><text:p>Deleted words</text:p></text:tracked-changes>
<text:h>A heading</text:h>
<text:p>Zor<text:span>blatt</text:span><text:s/>came<office:annotation><text:p>A remark</text:p>
</office:annotation> home.<text:line-break/>Then left.</text:p>
</office:text></office:body></office:document-content>"""


def text_of(path, sender=""):
    return "\n".join(documents.read(path, sender))


def write_odt(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("content.xml", ODT)


def write_docx(path):
    document = docx.Document()
    paragraph = document.add_paragraph("Zor")
    paragraph.add_run("blatt came").bold = True
    for change, word in [("moveFrom", " away"), ("ins", " home.")]:
        run = f'<w:r><w:t xml:space="preserve">{word}</w:t></w:r>'
        paragraph._p.append(parse_xml(f"<w:{change} {nsdecls('w')}>{run}</w:{change}>"))
    document.add_table(1, 1).cell(0, 0).text = "In a table"
    document.save(path)


def message(body, sender="me@example.org", **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = sender, "A subject"
    mail.set_content(body, **options)
    return mail


def write_eml(path, body="Déjà vu, said Zoë.", **options):
    mail = message(body, **options)
    mail.add_attachment("An attached file", filename="notes.txt")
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
    assert text_of(tmp_path) == "Some text"


@pytest.mark.parametrize("name", ["a.docx", "a.odt", "a.pdf", "a.mbox", "a.eml", "a.txt"])
def test_file_of_the_wrong_kind_is_refused_by_name(tmp_path, name):
    (tmp_path / name).write_bytes(b"\x89PNG\0\0\0\x81\x8d" * 21)
    with pytest.raises(EngineError, match=name):
        documents.read(tmp_path / name)


def test_archive_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "MAX_BYTES", 10_000)
    with zipfile.ZipFile(tmp_path / "a.odt", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", " " * 20_000)
    with pytest.raises(EngineError, match="at most"):
        documents.read(tmp_path / "a.odt")


@pytest.mark.parametrize(
    ("name", "write"), [("a.docx", write_docx), ("a.odt", write_odt), ("a.eml", write_eml)]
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
