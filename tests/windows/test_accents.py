import pytest

from foretype_platform.windows.accents import combine


@pytest.mark.parametrize(
    ("accent", "decoded", "typed"),
    [
        ("´", "a", "á"),
        ("´", "á", "á"),
        ("^", "O", "Ô"),
        ("ˇ", "c", "č"),
        ("´", " ", "´"),
        ("´", "´", "´"),
        ("´", "x", "´x"),
        ("´", "´x", "´x"),
        ("'", "e", "é"),
        ("'", "s", "'s"),
        ("'", "c", "ç"),
        ('"', "t", '"t'),
    ],
)
def test_dead_key_gives_the_same_text_whether_or_not_windows_has_seen_it(accent, decoded, typed):
    assert combine(accent, decoded) == typed
