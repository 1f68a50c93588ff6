from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from foretype.settings import Board
from foretype.ui.board import BoardWindow
from foretype.views import BoardView, Cell, CellChosen
from ui_tools import idle, point_at, until

VIEW = BoardView(
    (
        (Cell("tea", "suggestion"), Cell("", "suggestion")),
        (Cell("a"), Cell("b"), Cell("c")),
        (Cell("Space", "action", width=2), Cell("Shift", "action")),
    )
)
DWELL = Board(dwell_ms=200)


@pytest.fixture
def board(app, controls):
    window = BoardWindow(controls.post, Board(), None)
    window.present(VIEW)
    return window


def middle(board, *place):
    return board.board.box(place).center().toPoint()


def chosen(controls):
    return [(cell.row, cell.column) for cell in controls.posted(CellChosen)]


def light_cells(board, view):
    """Those that would look light on a screen with no colour."""
    board.present(view)
    image = board.grab().toImage()
    places = [(r, c) for r, row in enumerate(view.rows) for c in range(len(row))]
    probes = {
        p: middle(board, *p) - QPoint(0, int(board.board.box(p).height() * 0.38)) for p in places
    }
    return [p for p in places if QColor(image.pixel(probes[p])).lightnessF() >= 0.5]


def test_the_highlight_shows_without_colour(board):
    assert light_cells(board, VIEW) == []
    assert light_cells(board, replace(VIEW, row=1)) == [(1, 0), (1, 1), (1, 2)]
    assert light_cells(board, replace(VIEW, row=1, column=2)) == [(1, 2)]


def test_leaving_a_row_and_a_latched_key_each_look_different(board):
    latched = (*VIEW.rows[:2], (VIEW.rows[2][0], replace(VIEW.rows[2][1], latched=True)))
    on_row = replace(VIEW, row=1)
    pictures = []
    for view in (on_row, replace(on_row, leaving=True), replace(on_row, rows=latched)):
        board.present(view)
        pictures.append(board.grab().toImage())
    assert pictures[1] != pictures[0] != pictures[2]


def test_it_takes_the_strip_that_the_settings_name(board):
    screen = board.screen().geometry()
    assert (board.geometry().bottom(), board.width()) == (screen.bottom(), screen.width())
    board.apply(Board(position="top", height_percent=50))
    assert (board.y(), board.height()) == (0, screen.height() // 2)


def test_a_click_chooses_a_cell_but_not_a_gap(board, controls):
    for place in ((2, 1), (0, 1), (1, 0)):
        QTest.mouseClick(board, Qt.MouseButton.LeftButton, pos=middle(board, *place))
    assert chosen(controls) == [(2, 1), (1, 0)]


def test_a_double_click_doubles_a_letter_but_not_a_suggestion(board, controls):
    for place in ((1, 1), (0, 0)):
        QTest.mouseDClick(
            board.windowHandle(), Qt.MouseButton.LeftButton, pos=middle(board, *place)
        )
    assert chosen(controls) == [(1, 1), (1, 1), (0, 0)]


def test_dwelling_chooses_once_until_the_pointer_has_left(board, controls):
    board.apply(DWELL)
    point_at(board, middle(board, 0, 0))
    until(lambda: chosen(controls))
    board.present(replace(VIEW, rows=((Cell("cup", "suggestion"), Cell("")), *VIEW.rows[1:])))
    idle(0.4)
    assert chosen(controls) == [(0, 0)]
    point_at(board, middle(board, 0, 1))
    point_at(board, middle(board, 0, 0))
    until(lambda: len(chosen(controls)) == 2)


def test_a_dwell_ends_when_the_board_goes(board, controls):
    board.apply(Board(dwell_ms=10_000))
    point_at(board, middle(board, 1, 1))
    board.apply(DWELL)
    board.present(replace(VIEW, rows=(VIEW.rows[0], (Cell("x"), Cell("y"), Cell("z")))))
    board.present(None)
    idle(0.4)
    assert chosen(controls) == []


def test_a_smaller_page_under_the_pointer_is_drawn(board):
    point_at(board, middle(board, 2, 1))
    assert light_cells(board, BoardView(((Cell("a"),),), row=0)) == [(0, 0)]
