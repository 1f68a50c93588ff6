"""Measures and draws the board. It is light on black in every theme, for the most contrast."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QGuiApplication, QPainter, QPen

from foretype.ui.floating import rounded
from foretype.ui.plain import one_line
from foretype.views import BoardView, Cell

Place = tuple[int, int]
"""A row and a column."""

BLACK, WHITE, YELLOW = "#000000", "#ffffff", "#ffe600"
EDGE, EMPTY, DWELL = "#7d8594", "#2b2f37", "#3ddc84"
FILLS = {"suggestion": "#123a7a", "letter": "#1d2026", "action": "#3a3f4a"}
# In heights of a row.
NOTE, GUTTER, GAP, LETTERING, WORDING, SMALLEST = 0.6, 0.55, 0.07, 0.58, 0.44, 0.3
LEAVING = "↩  Back to the rows"
_CENTRED = Qt.AlignmentFlag.AlignCenter


class BoardLayout:
    def __init__(self, view: BoardView, size: QSize) -> None:
        self.view = view
        self._size = size
        self._height = size.height() / (max(len(view.rows), 1) + NOTE + GAP * 2)
        self._gutter = self._height * GUTTER
        self._gap = max(2.0, self._height * GAP)

    def row(self, row: int) -> QRectF:
        top = self._height * (NOTE + row)
        return QRectF(self._gutter, top, self._size.width() - 2 * self._gutter, self._height)

    def box(self, place: Place) -> QRectF:
        """With the gap around it, so that no click falls between two cells."""
        row, cells = self.row(place[0]), self.view.rows[place[0]]
        unit = row.width() / sum(cell.width for cell in cells)
        left = row.left() + unit * sum(cell.width for cell in cells[: place[1]])
        return QRectF(left, row.top(), unit * cells[place[1]].width, row.height())

    def cell(self, place: Place) -> Cell | None:
        rows, (row, column) = self.view.rows, place
        return rows[row][column] if row < len(rows) and column < len(rows[row]) else None

    def place_at(self, point: QPointF) -> Place | None:
        return next(
            (at for at, cell in self._cells() if cell.label and self.box(at).contains(point)), None
        )

    def paint(self, painter: QPainter, dirty: QRectF) -> None:
        painter.fillRect(dirty, QColor(BLACK))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        note = QRectF(self._gutter, 0, self.row(0).width(), self._height * NOTE)
        self._write(painter, note, self.view.note, WHITE, self._font(NOTE * 0.62))
        for place, cell in self._cells():
            if not self.box(place).intersects(dirty):
                continue
            if cell.label:
                self._paint_cell(painter, place, cell)
            else:
                rounded(painter, self._inset(self.box(place)), self._gap * 2, BLACK, EMPTY)
        if self.view.row is not None:
            self._paint_pointers(painter, self.row(self.view.row))
            if self.view.leaving:
                self._paint_leaving(painter, self.row(self.view.row))

    def paint_pointed(self, painter: QPainter, place: Place, progress: float) -> None:
        """A frame round the cell under the pointer, and a bar that fills as a dwell goes on."""
        key = self._inset(self.box(place))
        painter.setPen(QPen(QColor(WHITE), 3))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(key, self._gap * 2, self._gap * 2)
        if progress:
            bar = key.adjusted(3, key.height() * 0.78, -3, -3)
            bar.setWidth(bar.width() * progress)
            rounded(painter, bar, self._gap, DWELL, BLACK)

    def _cells(self) -> list[tuple[Place, Cell]]:
        return [
            ((row, column), cell)
            for row, cells in enumerate(self.view.rows)
            for column, cell in enumerate(cells)
        ]

    def _inset(self, box: QRectF) -> QRectF:
        return box.adjusted(self._gap, self._gap, -self._gap, -self._gap)

    def _paint_cell(self, painter: QPainter, place: Place, cell: Cell) -> None:
        view = self.view
        # Scanning swaps light and dark and makes the lettering bold, so colour isn't needed.
        lit = view.row == place[0] and view.column in (None, place[1]) and not view.leaving
        key = self._inset(self.box(place))
        fill, ink = (YELLOW, BLACK) if lit else (FILLS[cell.style], WHITE)
        if lit and view.column is not None:
            rounded(painter, self.box(place).adjusted(1, 1, -1, -1), self._gap * 3, WHITE)
        rounded(painter, key, self._gap * 2, fill, BLACK if lit else EDGE)
        font = self._font(LETTERING if len(cell.label) == 1 else WORDING)
        font.setBold(lit or cell.latched)
        font.setUnderline(cell.latched)
        label = f"● {cell.label}" if cell.latched else cell.label
        self._write(painter, key.adjusted(self._gap, 0, -self._gap, 0), label, ink, font)

    def _paint_pointers(self, painter: QPainter, row: QRectF) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(YELLOW))
        y, reach = row.center().y(), self._gutter * 0.7
        for tip, back in ((row.left(), -reach), (row.right(), reach)):
            corners = (tip, y), (tip + back, y - reach * 0.8), (tip + back, y + reach * 0.8)
            painter.drawPolygon([QPointF(*corner) for corner in corners])

    def _paint_leaving(self, painter: QPainter, row: QRectF) -> None:
        painter.fillRect(row, QColor(BLACK))
        rounded(painter, self._inset(row), self._gap * 2, WHITE)
        font = self._font(LETTERING)
        font.setBold(True)
        self._write(painter, row, LEAVING, BLACK, font)

    def _font(self, share: float) -> QFont:
        font = QGuiApplication.font()
        font.setPixelSize(max(1, round(self._height * share)))
        return font

    def _write(self, painter: QPainter, box: QRectF, text: str, ink: str, font: QFont) -> None:
        """Smaller if that makes it fit, and only then cut short."""
        text = one_line(text)
        if (needed := QFontMetricsF(font).horizontalAdvance(text)) > box.width():
            fitting = font.pixelSize() * box.width() / needed - 0.5
            font.setPixelSize(max(1, int(max(fitting, self._height * SMALLEST))))
            text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        painter.setFont(font)
        painter.setPen(QColor(ink))
        painter.drawText(box, _CENTRED, text)
