from foretype_platform.ibus.landing import BEHIND_MS, BLIND_MS, QUIET_MS, SILENT_MS, Landing

START = 10_000


def readable(before):
    landing = Landing()
    landing.text_seen(0, before)
    return landing


def test_text_as_foreseen_clears_at_once():
    landing = readable("first\nhe")
    landing.sent(START, insert="l")
    assert landing.clear_at == START + SILENT_MS
    landing.text_seen(START + 5, "first\nhel")
    assert landing.clear_at == START + 5


def test_caret_move_or_half_the_backspaces_do_not_clear_a_readable_field():
    landing = readable("londo")
    for _ in range(5):
        landing.sent(START, delete=1)
    landing.caret_moved(START + 1)
    landing.text_seen(START + 2, "lon")
    assert landing.clear_at == START + 2 + BEHIND_MS
    landing.text_seen(START + 3, "")
    assert landing.clear_at == START + 3


def test_letters_after_an_unforeseeable_key_are_still_checked():
    landing = readable("one")
    landing.sent(START, insert=None)
    landing.sent(START, insert="tw")
    landing.text_seen(START + 1, "x t")
    assert landing.clear_at > START + QUIET_MS + 1
    landing.text_seen(START + 2, "x tw")
    assert (landing.clear_at, landing.tail(START + 2)) == (START + 2, "x tw")


def test_field_that_tells_no_text_clears_by_its_caret_or_by_time():
    landing = Landing()
    landing.sent(START, insert="a")
    assert landing.clear_at == START + BLIND_MS
    landing.caret_moved(START + 5)
    assert landing.clear_at == START + 5 + QUIET_MS


def test_applications_own_change_is_adopted_after_the_wait():
    landing = readable("teh")
    landing.sent(START, insert=" ")
    landing.text_seen(START + 1, "the ")
    assert landing.tail(START + 1 + BEHIND_MS) == "the "


def test_text_from_before_keys_that_undo_each_other_is_no_sign_that_they_have_landed():
    landing = Landing()
    landing.text_seen(0, "wor")
    landing.sent(10, insert="ld")
    landing.sent(11, delete=1)
    landing.sent(12, delete=1)
    landing.text_seen(20, "wor")
    assert landing.clear_at > 100
    landing.text_seen(30, "worl")
    landing.text_seen(40, "wor")
    assert landing.clear_at == 40
