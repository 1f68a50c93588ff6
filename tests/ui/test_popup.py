import sys
import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from foretype.settings import Appearance, Settings
from foretype.ui.app import QtDesktop
from foretype.ui.look import COLOURS, Look
from foretype.ui.popup import PopupWindow
from foretype.views import Entry, EntryClicked, Painted, PointerOver, Popup
from foretype_platform.events import Rect
from ui_tools import point_at, until

CARET = Rect(300, 100, 1, 20)
LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


def listing(*words, version=1, typed=0, caret=CARET, **more):
    entries = tuple(Entry(f"F{n}", word, typed) for n, word in enumerate(words, 1))
    return Popup(version, entries, caret, **more)


@pytest.fixture
def window(app, controls):
    return PopupWindow(controls.post, Look(), composited=False)


def middle(window, slot):
    return window.list.row(slot).center().toPoint()


def picture(window, popup):
    window.present(popup)
    return window.grab().toImage()


def columns_of(image, colour):
    wanted = QColor(colour).rgb()
    return [
        x
        for x in range(image.width())
        for y in range(image.height())
        if image.pixel(x, y) == wanted
    ]


def test_each_list_is_reported_once_when_painted(window, controls):
    for version in (7, 8):
        window.present(listing("tea", version=version))
        until(lambda: any(p.version == version for p in controls.posted(Painted)))  # noqa: B023
        window.set_look(Look("dark"))
        window.repaint()
    assert [painted.version for painted in controls.posted(Painted)] == [7, 8]


def test_a_click_picks_shift_capitalises_and_a_right_click_forgets(window, controls):
    window.present(listing("tea", "team", "tear"))
    QTest.mouseClick(window, LEFT, pos=middle(window, 1))
    QTest.mouseClick(window, LEFT, Qt.KeyboardModifier.ShiftModifier, middle(window, 0))
    QTest.mouseClick(window, RIGHT, pos=middle(window, 2))
    clicks = [(c.slot, c.capital, c.forget) for c in controls.posted(EntryClicked)]
    assert clicks == [(1, False, False), (0, True, False), (2, False, True)]


def test_a_click_means_the_list_and_row_that_were_there_at_the_press(window, controls):
    window.present(listing("tea", "team", version=1))
    QTest.mousePress(window, LEFT, pos=middle(window, 0))
    window.present(listing("the", "them", version=2))
    QTest.mouseRelease(window, LEFT, pos=middle(window, 1))
    assert [(c.version, c.slot) for c in controls.posted(EntryClicked)] == [(1, 0)]


def test_a_double_click_picks_once(window, controls):
    window.present(listing("tea"))
    QTest.mouseDClick(window.windowHandle(), LEFT, pos=middle(window, 0))
    assert len(controls.posted(EntryClicked)) == 1


def test_hiding_under_the_pointer_says_that_it_has_left(window, controls):
    window.present(listing("tea"))
    point_at(window, middle(window, 0))
    until(lambda: controls.posted(PointerOver))
    window.present(None)
    assert [over.inside for over in controls.posted(PointerOver)] == [True, False]


def test_with_no_caret_it_can_be_dragged_and_remembers_where(window, controls):
    window.present(listing("tea", caret=None))
    before, grip = window.pos(), QPoint(40, 4)
    QTest.mousePress(window, LEFT, pos=grip)
    QTest.mouseMove(window, grip - QPoint(200, 100))
    QTest.mouseRelease(window, LEFT, pos=grip)
    assert not controls.posted(EntryClicked)
    next_run = PopupWindow(controls.post, Look(), composited=False)
    next_run.present(listing("coffee", "cup", caret=None))
    assert next_run.pos() == before - QPoint(200, 100)


def test_it_holds_still_while_a_word_is_typed(window):
    window.present(listing("coffee", typed=1))
    left = window.x()
    window.present(listing("coffee", typed=3, caret=Rect(322, 100, 1, 20)))
    assert window.x() == left


@pytest.mark.skipif(sys.platform == "win32", reason="Qt has no fonts off screen there")
def test_the_typed_part_is_marked_at_the_start_in_either_direction(window):
    window.set_look(Look(points=24))
    accent = COLOURS["light"].accent
    assert not columns_of(picture(window, listing("mmmmmmmm")), accent)
    assert (
        max(columns_of(picture(window, listing("mmmmmmmm", typed=2)), accent)) < window.width() / 2
    )
    assert min(columns_of(picture(window, listing("שלום", typed=2)), accent)) > window.width() / 2


def test_markup_is_shown_as_text(window):
    assert picture(window, listing("a&amp;b")) != picture(window, listing("a&b"))
    assert picture(window, listing("<i></i>a")) != picture(window, listing("a"))


def test_a_long_expansion_of_many_lines_takes_one_row(window):
    window.present(listing("tea"))
    height = window.height()
    window.present(listing("Dear all,\n" * 5000))
    assert window.height() == height
    assert window.screen().geometry().contains(window.geometry())


def test_recording_shows_even_with_no_list(window):
    window.present(listing())
    assert not window.isVisible()
    window.present(listing(recording=True))
    assert window.isVisible()


def contrast(one, other):
    def luminance(colour):
        parts = QColor(colour).getRgbF()[:3]
        linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    low, high = sorted(map(luminance, (one, other)))
    return high / low


@pytest.mark.parametrize("scheme", COLOURS)
def test_every_text_colour_has_enough_contrast(scheme):
    colours = COLOURS[scheme]
    for ink in (colours.text, colours.muted, colours.accent, colours.alert):
        for ground in (colours.paper, colours.window, colours.key, colours.hover):
            assert contrast(ink, ground) >= 4.5, (ink, ground)
    assert contrast(colours.on_accent, colours.accent) >= 4.5


def test_calls_from_another_thread_draw_only_the_newest_list(app, controls):
    desktop = QtDesktop(controls, Settings())

    def daemon():
        desktop.apply(Settings(appearance=Appearance(theme="dark")))
        for version in range(50):
            desktop.show_popup(listing("tea", version=version))

    thread = threading.Thread(target=daemon)
    thread.start()
    thread.join()
    assert [p.version for p in until(lambda: controls.posted(Painted))] == [49]
    (window,) = (w for w in app.topLevelWidgets() if w.isVisible())
    assert columns_of(window.grab().toImage(), COLOURS["dark"].paper)
