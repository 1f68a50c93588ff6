import pytest

from foretype_platform.events import Edit
from foretype_platform.windows import inputs, pacing

BACK, SHIFT, RETURN = 0x08, 0xA0, 0x0D
SIGNS = {BACK: "<", SHIFT: "", RETURN: "/"}


@pytest.mark.parametrize(
    ("app", "paced"),
    [
        ("winword", "<<Dear Sir,/I am "),
        ("libreoffice-writer", "<<|Dear Sir,/|I am "),
        ("notepad", "<<Dear |Sir,|/|I |am "),
    ],
)
def test_pauses_are_where_the_application_needs_them(app, paced):
    batch = inputs.records([Edit(2, "Dear Sir,\nI am ")], 0)
    parts = list(pacing.parts(batch, app))
    assert [each for part, _ in parts for each in part] == batch
    found = ""
    for part, pause in parts:
        presses = [each.ki for each in part if not each.ki.dwFlags & inputs.KEY_UP]
        found += "".join(SIGNS.get(key.wVk, chr(key.wScan)) for key in presses) + "|" * bool(pause)
    assert found == paced
