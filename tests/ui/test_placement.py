import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QRect, QSize

from foretype.ui.placement import GAP, Monitor, by_the_line, find_caret, steady
from foretype_platform.events import Rect

SIZE = QSize(180, 150)


def monitor(x, y, width, height, scale):
    area = QRect(x, y, round(width / scale), round(height / scale))
    return Monitor(area, area.adjusted(0, 0, 0, -30), scale)


DESK = [
    monitor(0, 0, 1920, 1080, 1.5),
    monitor(-2560, -400, 2560, 1440, 2),
    monitor(1920, 0, 1280, 1024, 1),
]


@given(
    st.sampled_from(DESK),
    st.floats(0, 0.999),
    st.floats(0, 1),
    st.integers(10, 60),
    st.integers(30, 900),
)
def test_the_popup_is_on_the_carets_monitor_by_the_caret_and_off_its_line(on, x, y, line, height):
    real = on.real(on.area)
    caret = QRect(
        real.x() + int(x * real.width()), real.y() + int(y * (real.height() - line)), 1, line
    )
    scaled, room = find_caret(Rect(*caret.getRect()), DESK)
    box = on.real(by_the_line(scaled, scaled.x(), QSize(180, height), room))
    assert real.adjusted(0, 0, 1, 1).contains(box)
    assert box.top() > caret.bottom() or box.bottom() < caret.top()
    assert (
        min(abs(box.top() - caret.bottom()), abs(caret.top() - box.bottom()))
        <= (GAP + 3) * on.scale
    )
    assert box.left() - 2 <= caret.x() <= box.right() + 2


@pytest.mark.parametrize(("y", "top"), [(100, 120 + GAP), (950, 950 - GAP - 150)])
def test_the_popup_goes_under_the_line_unless_there_is_no_room(y, top):
    line, room = find_caret(Rect(2000, y, 1, 20), DESK)
    assert by_the_line(line, line.x(), SIZE, room) == QRect(QPoint(2000, top), SIZE)


def test_a_caret_on_no_monitor_is_no_caret():
    assert find_caret(Rect(500, -3000, 1, 20), DESK) is None


def test_the_steady_place_does_not_depend_on_the_list():
    corners = {
        steady(None, size, QSize(300, 240), DESK).topLeft() for size in (SIZE, QSize(250, 30))
    }
    assert len(corners) == 1


def test_a_place_on_an_unplugged_monitor_is_given_up():
    assert DESK[0].free.contains(steady(QPoint(2500, 300), SIZE, SIZE, DESK[:1]))
    assert steady(QPoint(2500, 300), SIZE, SIZE, DESK).topLeft() == QPoint(2500, 300)
