"""Measures and draws one list: a key cap and a word on each row, and a few lines beneath."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextOption

from foretype import chords
from foretype.ui.floating import rounded
from foretype.ui.look import Look
from foretype.ui.plain import one_line, right_to_left
from foretype.views import Entry, Popup

# In heights of a line of text, so that everything grows with the font.
ROW, MARGIN, INSET, GAP = 1.6, 0.28, 0.36, 0.55
NARROWEST, WIDEST, WIDEN_BY = 8, 24, 2
SMALL_PRINT = 0.8
RECORDING = "● Recording keys"
_WRAPPED = Qt.TextFlag.TextWordWrap.value


class Style:
    """A look's fonts and measures, worked out once."""

    def __init__(self, look: Look) -> None:
        self.colours = look.colours
        self.font, self.small = look.font(), look.font(SMALL_PRINT)
        self.metrics, self.small_metrics = QFontMetricsF(self.font), QFontMetricsF(self.small)
        self.bold_metrics = QFontMetricsF(look.font(bold=True))
        self.line = self.metrics.height()
        self.row, self.margin, self.inset, self.gap = (
            round(self.line * share) for share in (ROW, MARGIN, INSET, GAP)
        )

    @property
    def usual_size(self) -> QSize:
        return QSize(round(self.line * 16), self.row * 8)


class ListLayout:
    def __init__(self, popup: Popup, style: Style, *, grip: bool, widest: int) -> None:
        self.popup = popup
        self._style = style
        self._grip = round(style.line * 0.6) if grip else 0
        self._texts = [one_line(entry.text) for entry in popup.entries]
        self._labels = [chords.shown(entry.label) for entry in popup.entries]
        self.mirrored = bool(self._texts) and right_to_left(self._texts[0])
        label = max(map(style.small_metrics.horizontalAdvance, self._labels), default=0)
        self._cap = math.ceil(max(label + style.line * 0.6, style.line * 1.1)) if label else 0
        self._edge = style.margin + style.inset
        self._indent = self._edge + (self._cap + style.gap if self._cap else 0)
        self._footer = [(RECORDING, style.colours.alert)] if popup.recording else []
        self._footer += [(one_line(popup.note), style.colours.muted)] if popup.note else []
        self._width = min(self._natural_width(), widest)
        self._footer_heights = [self._wrapped_height(text) for text, _ in self._footer]
        self._row = style.row
        self.size = QSize(self._width, self._around_rows() + self._row * len(self._texts))

    def squeeze(self, height: int) -> None:
        """Close the rows up, for a screen with too little room on either side of the line."""
        if self._texts:
            self._row = max(1, (height - self._around_rows()) // len(self._texts))

    def lead(self) -> int:
        """How far the caret is from the left edge when the list lines up with the typed word."""
        typed = self._texts[0][: self.popup.entries[0].typed] if self._texts else ""
        lead = self._indent + round(self._style.metrics.horizontalAdvance(typed))
        lead = min(lead, self._width - self._edge)
        return self._width - lead if self.mirrored else lead

    def row(self, slot: int) -> QRectF:
        margin = self._style.margin
        top = margin + self._grip + slot * self._row
        return QRectF(margin, top, self._width - 2 * margin, self._row)

    def slot_at(self, point: QPointF) -> int | None:
        slot = math.floor((point.y() - self.row(0).top()) / self._row)
        return slot if 0 <= slot < len(self._texts) and 0 <= point.x() <= self._width else None

    def paint(self, painter: QPainter, hovered: int | None) -> None:
        if self._grip:
            centre, colour = self._width / 2, self._style.colours.border
            rounded(painter, QRectF(centre - 14, self._grip / 2 + 1, 28, 3), 1.5, colour)
        for slot, entry in enumerate(self.popup.entries):
            self._paint_row(painter, slot, entry, hovered == slot)
        self._paint_footer(painter)

    def _natural_width(self) -> int:
        style = self._style
        words = max(map(style.bold_metrics.horizontalAdvance, self._texts), default=0)
        notes = max((style.small_metrics.horizontalAdvance(t) for t, _ in self._footer), default=0)
        width = max(self._indent + words, self._edge + notes) + self._edge + 2
        if self._texts:  # in steps, so that the edge doesn't flicker from key to key
            steps = math.ceil(width / style.line / WIDEN_BY)
            width = style.line * max(NARROWEST, steps * WIDEN_BY)
        return math.ceil(min(width, style.line * WIDEST))

    def _around_rows(self) -> int:
        return 2 * self._style.margin + self._grip + sum(self._footer_heights)

    def _wrapped_height(self, text: str) -> int:
        room = QRectF(0, 0, self._width - 2 * self._edge, 0)
        height = self._style.small_metrics.boundingRect(room, _WRAPPED, text).height()
        return math.ceil(height) + self._style.margin

    def _across(self, start: float, width: float) -> float:
        return self._width - start - width if self.mirrored else start

    def _paint_row(self, painter: QPainter, slot: int, entry: Entry, hovered: bool) -> None:
        colours, row = self._style.colours, self.row(slot)
        scanned = slot == self.popup.highlight
        if scanned or hovered:  # scanning swaps light and dark, so it shows without colour too
            rounded(painter, row, 5, colours.accent if scanned else colours.hover)
        if self._labels[slot]:
            self._paint_cap(painter, row, self._labels[slot])
        room = self._width - self._indent - self._edge
        text = self._texts[slot]
        metrics = self._style.bold_metrics if entry.typed else self._style.metrics
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room + 1)
        words = self._set_type(text, entry.typed, colours.on_accent if scanned else colours.accent)
        line = words.lineAt(0)
        baseline = round(row.center().y() - self._style.line / 2 + self._style.metrics.ascent())
        left = self._across(self._indent, line.naturalTextWidth())
        painter.setPen(QColor(colours.on_accent if scanned else colours.text))
        words.draw(painter, QPointF(left - line.naturalTextRect().x(), baseline - line.ascent()))

    def _paint_cap(self, painter: QPainter, row: QRectF, label: str) -> None:
        style = self._style
        height = min(round(style.line * 1.08), self._row)
        top = round(row.center().y() - height / 2)
        cap = QRectF(
            self._across(self._edge, self._cap) + 0.5, top + 0.5, self._cap - 1, height - 1
        )
        rounded(painter, cap, style.line / 4.5, style.colours.key, style.colours.key_edge)
        painter.setFont(style.small)
        painter.setPen(QColor(style.colours.muted))
        painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, label)

    def _set_type(self, text: str, typed: int, colour: str) -> QTextLayout:
        backwards = right_to_left(text)
        mark = QTextCharFormat()
        mark.setForeground(QColor(colour))
        if backwards:  # a change of weight would break Arabic's joins
            mark.setFontUnderline(True)
        else:
            mark.setFontWeight(700)
        marked = QTextLayout.FormatRange()
        marked.start, marked.format = 0, mark
        marked.length = len(text[:typed].encode("utf-16-le", "replace")) // 2
        option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
        option.setWrapMode(QTextOption.WrapMode.NoWrap)
        if backwards:
            option.setTextDirection(Qt.LayoutDirection.RightToLeft)
        words = QTextLayout(text, self._style.font)
        words.setTextOption(option)
        words.setFormats([marked])
        words.beginLayout()
        words.createLine().setLineWidth(self._width)
        words.endLayout()
        return words

    def _paint_footer(self, painter: QPainter) -> None:
        top = self.row(len(self._texts)).top()
        painter.setFont(self._style.small)
        for (text, colour), height in zip(self._footer, self._footer_heights, strict=True):
            painter.setPen(QColor(colour))
            box = QRectF(self._edge, top, self._width - 2 * self._edge, height)
            painter.drawText(box, _WRAPPED | Qt.AlignmentFlag.AlignVCenter.value, text)
            top += height
