"""Wine makes up no Ctrl for AltGr, so these are the events that Windows is known to send."""

from foretype_platform.windows.altgr import MADE_UP_SCAN, Echoes

CTRL, ALT_GR, Q = (0xA2, MADE_UP_SCAN), (0xA5, 0x38), (0x51, 0x10)
DOWN, UP, TAGGED, UNTAGGED = True, False, True, False


def ours(*events):
    echoes = Echoes()
    return [echoes.is_ours(*key, down, tagged) for key, down, tagged in events]


def test_ctrl_made_up_for_our_alt_gr_is_ours():
    for way in (DOWN, UP):
        assert all(ours((CTRL, way, TAGGED), (CTRL, way, UNTAGGED), (ALT_GR, way, TAGGED)))


def test_key_of_the_users_in_between_changes_nothing():
    found = ours((CTRL, DOWN, TAGGED), (Q, DOWN, UNTAGGED), (CTRL, DOWN, UNTAGGED))
    assert found == [True, False, True]


def test_users_alt_gr_is_theirs():
    assert ours((CTRL, DOWN, UNTAGGED), (CTRL, DOWN, UNTAGGED)) == [False, False]
    assert not ours((CTRL, DOWN, TAGGED), (CTRL, UP, UNTAGGED))[-1]
    assert not ours((CTRL, UP, TAGGED), (Q, DOWN, TAGGED), (CTRL, UP, UNTAGGED))[-1]
