from foretype.scripts.session import Session


def highlighted(session: Session) -> str:
    """What scanning is on: a cell's label, `row N` counted from 1, `back` or `none`."""
    if session.popup and session.popup.highlight is not None:
        return session.popup.entries[session.popup.highlight].text
    board = session.board
    if not board or board.row is None:
        return "none"
    if board.column is None:
        return "back" if board.leaving else f"row {board.row + 1}"
    return board.rows[board.row][board.column].label
